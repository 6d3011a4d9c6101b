package org.polyring.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.TypeConversionException;

class IntegerExpressionTest {
  private final IntegerExpression expression = new IntegerExpression();

  @ParameterizedTest
  @CsvSource({
    "12289, 12289",
    "2**64, 18446744073709551616",
    "2^61-1, 2305843009213693951",
    "2^64 - 2^32 + 1, 18446744069414584321",
    "15*2**27+1, 2013265921",
    "100 - 2*3^2*5, 10",
    "-2^2, -4"
  })
  void evaluates(String text, BigInteger value) {
    assertEquals(value, expression.convert(text));
  }

  @Test
  void reachesTheLargestModulus() {
    assertEquals(16384, expression.convert("2^16384-1").bitCount());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "2^", "2^3^4", "*2", "12 289", "1e9", "2^-1", "3+", "0x10", "12,289"})
  void refusesOtherText(String text) {
    var e = assertThrows(TypeConversionException.class, () -> expression.convert(text));
    assertTrue(e.getMessage().contains("expected an integer"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"2^16385", "3^16000", "9^2000000000", "2^99999999999999999999", "2^9000*2^9000"})
  void refusesWhatIsTooLarge(String text) {
    var e = assertThrows(TypeConversionException.class, () -> expression.convert(text));
    assertTrue(e.getMessage().contains("16384 bits"));
  }
}
