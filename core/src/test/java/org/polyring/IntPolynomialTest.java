package org.polyring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigInteger;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntPolynomialTest {
  /** The compiler looks constants up by hash. */
  @Test
  void smallMonomialsHaveDifferentHashes() {
    long hashes = IntStream.range(0, 10_000)
        .map(i -> IntPolynomial.parse((i / 100 + 1) + "x**" + i % 100).hashCode())
        .distinct()
        .count();
    assertEquals(10_000, hashes);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      3 + 2x               | 3 + 2x
      x^8 - 1              | -1 + x**8
      x^8-1                | -1 + x**8
      x**8 + -1            | -1 + x**8
      2*X ^ 3 - -X         | x + 2x**3
      -x                   | -1x
      +t + t + 1 - 1       | 2x
      0                    | 0
      3*xbar^3 + xbar + 5  | 5 + x + 3x**3
      xbar                 | x
      alpha + 2            | 2 + x
      z4 + 2*z4^3          | x + 2x**3
      2*D + 1              | 1 + 2x
      A + 1                | 1 + x
      2e + 1               | 1 + 2x
      10x^2 + 12           | 12 + 10x**2
      3x^2 + 1x^1 + 5      | 5 + x + 3x**2
      0x**2 + 0x10         | 16
      <1 + x**4>           | 1 + x**4
      18446744073709551616x | 18446744073709551616x
      """)
  void readsWhatPeopleType(String text, String printed) {
    IntPolynomial polynomial = IntPolynomial.parse(text);
    assertEquals(printed, polynomial.toString());
    assertEquals(polynomial, IntPolynomial.parse(printed));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "1 2",
        "x +",
        "x + y",
        "1e6",
        "x2",
        "3*x2 + 1",
        "1e+6",
        "x + 2E-3",
        "nan",
        "-inf",
        "a.txt",
        "xbar + x",
        "2D",
        "FF",
        "Ax^3 + 1",
        "7FFx^3 + 1x^1 + 3",
        "10x^2 + 1x^1 + 12",
        "1.5x",
        "x // 2",
        "x*2",
        "2*3",
        "2**3",
        "x^-1",
        "x^1048577",
        "(x + 1)",
        "x^y",
        "x²",
        "--1"
      })
  void refusesTheRest(String text) {
    assertThrows(ParseException.class, () -> IntPolynomial.parse(text));
  }

  @Test
  void keepsOnlyNonzeroTerms() {
    var polynomial = IntPolynomial.of(Map.of(2, BigInteger.TEN, 5, BigInteger.ZERO));
    assertEquals(Map.of(2, BigInteger.TEN), polynomial.terms());
    assertEquals(2, polynomial.degree());
    assertEquals(-1, IntPolynomial.of(Map.of()).degree());
    assertThrows(
        IllegalArgumentException.class, () -> IntPolynomial.of(Map.of(-1, BigInteger.ONE)));
  }
}
