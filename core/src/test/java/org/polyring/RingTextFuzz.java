package org.polyring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Any text is refused at a place, or gives a value whose printed form parses back. */
class RingTextFuzz {
  static Stream<byte[]> seeds() {
    return Stream.of(
            "#polynomial.ring<coefficientType=ui32, coefficientModulus=0x11 : index>",
            "#polynomial<ring<coefficientType=bf16, polynomialModulus=<-1 + 2x + x**8>>>",
            "<coefficientType=!rns.rns<!mod_arith.int<17 : i32>, !mod_arith<int<19 : si32>>>>",
            "<coefficientType=i64, coefficientModulus=18446744073709551615 : i128> // q",
            "<polynomialModulus=#polynomial.int_polynomial<x>, coefficientType=f64>",
            "x^8 - 2*x + -3")
        .map(text -> text.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "10m")
  void parse(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    check(text, RingAttr::parse);
    check(text, IntPolynomial::parse);
  }

  private static void check(String text, Function<String, Object> parser) {
    Object value;
    try {
      value = parser.apply(text);
    } catch (ParseException e) {
      assertTrue(e.line() >= 1 && e.column() >= 1);
      return;
    }
    assertEquals(value, parser.apply(value.toString()));
  }
}
