package org.polyring;

import static java.math.BigInteger.ONE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RingAttrTest {
  private static String ring(String type, String q) {
    return "#polynomial.ring<coefficientType=" + type + ", coefficientModulus=" + q + ">";
  }

  private static void assertRefused(String text, String part) {
    String message =
        assertThrows(ParseException.class, () -> RingAttr.parse(text)).getMessage();
    assertTrue(message.contains(part), message);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      f32   | 17         | coefficientModulus specified but coefficientType is not integral
      index | 0          | coefficientModulus specified but coefficientType is not integral
      i32   | 0          | coefficientModulus should not be 0
      i32   | -1         | coefficientModulus should be positive
      i32   | 255 : i8   | coefficientModulus should be positive
      i32   | 255 : ui8  | coefficientModulus should be positive
      i64   | 18446744073709551615 | coefficientModulus should be positive
      i32   | 4294967297 | coefficientModulus needs bit width of 33 but coefficientType can only contain 32 bits
      """)
  void messagesStartWithTheWordsOfLlvm(String type, String q, String start) {
    var e = assertThrows(ParseException.class, () -> RingAttr.parse(ring(type, q)));
    assertTrue(e.getMessage().startsWith(start), e.getMessage());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<coefficientType=i32, coefficientModulus=4294967296>",
        "<coefficientType=i64, coefficientModulus=18446744073709551615 : i128>",
        "<coefficientModulus=1 : index, coefficientType=ui1>",
        "#polynomial<ring<coefficientType=si7, coefficientModulus=0x11 : i32>>",
        "#polynomial.ring<coefficientType=bf16> // a comment",
        "\uFEFF<coefficientType=index,\r\n polynomialModulus=<>>",
        "<polynomialModulus=#polynomial.int_polynomial<t**3 + -1t + 0t**2>, coefficientType=f64>",
        "<coefficientType=!mod_arith.int<7>, polynomialModulus=<x**1048576 + 1>>",
        "<coefficientType=!rns.rns<!mod_arith.int<15 : i5>, !mod_arith<int<4 : i5>>>>"
      })
  void printsTextThatParsesBack(String text) {
    RingAttr ring = RingAttr.parse(text);
    assertEquals(ring, RingAttr.parse(ring.toString()));
    assertEquals(ring.hashCode(), RingAttr.parse(ring.toString()).hashCode());
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      i32, polynomialModulus=<x**8 - 1>        | write x**8 + -1
      i32, polynomialModulus=<2*x>             | write 2x
      i32, polynomialModulus=<x^8 + 1>         | write x**8
      i32, polynomialModulus=<-x>              | write -1x
      i32, polynomialModulus=<x + y>           | more than one variable
      i32, polynomialModulus=<x + 2x**1>       | two terms of degree 1
      i32, polynomialModulus=<1 + 2x**0>       | two terms of degree 0
      i32, polynomialModulus=<1 +>             | expected a term
      i32, polynomialModulus=<1.5x>            | expected an integer
      i32, polynomialModulus=<x**-1>           | must not be negative
      i32, polynomialModulus=<x**2000000000>   | degree limit of 1048576
      i32, polynomialModulus=#f                | '#f' is not defined
      i32, coefficientType=i32                 | twice
      i32, modulus=3                           | unknown key modulus
      i64, coefficientModulus=18446744073709551615 | `: i128`
      i64, coefficientModulus=18446744073709551616 | `: i128`
      i32, coefficientModulus=3 : f32          | cannot have the type f32
      i16000000                                | 16384
      i99999999999999999999                    | 16384
      i0                                       | from 1 to
      tensor<2xi32>                            | expected a type
      !mod_arith.int<128 : i8>                 | needs at least 9
      !mod_arith.int<0>                        | must be positive
      !rns.rns<>                               | 1 to 256 limbs
      !rns.rns<i32>                            | must be a !mod_arith.int
      !rns.rns<!mod_arith.int<6>, !mod_arith.int<9>>       | coprime
      !rns.rns<!mod_arith.int<5>, !mod_arith.int<7 : i32>> | one storage type
      """)
  void refusalsNameTheCause(String body, String part) {
    assertRefused("#polynomial.ring<coefficientType=" + body + ">", part);
  }

  @Test
  void hugeInputIsRefused() {
    assertRefused(ring("i64", "9".repeat(1_000_000)), "16384 bits");
    assertRefused("<coefficientType=" + "!rns.rns<".repeat(100_000), "200 levels");
    assertRefused("<coefficientType=!rns.rns<" + "!mod_arith.int<1>,".repeat(300), "256 limbs");
  }

  @Test
  void messagesAboutWideTypesStayShort() {
    var wide = new CoefficientType.ModArith(ONE.shiftLeft(8000), CoefficientType.integer(8192));
    RingAttr ring = RingAttr.of(CoefficientType.integer(32));
    for (Executable call : List.<Executable>of(
        () -> new CoefficientType.Rns(List.of(wide, wide)),
        () -> ring.withCoefficientModulus(ONE, wide))) {
      String message = assertThrows(IllegalArgumentException.class, call).getMessage();
      assertTrue(message.length() < 300, message);
    }
  }

  @Test
  void errorsAreLocated() {
    var e = assertThrows(
        ParseException.class, () -> RingAttr.parse("<coefficientType=i32,\r\n  colour=1>"));
    assertEquals(List.of(2, 3), List.of(e.line(), e.column()));
  }

  @Test
  void builtAndParsedRingsAgree() {
    RingAttr built = RingAttr.of(CoefficientType.integer(32))
        .withPolynomialModulus(IntPolynomial.parse("x^256 + 1"))
        .withCoefficientModulus(BigInteger.valueOf(3329));
    assertEquals(RingAttr.parse(ring("i32", "3329, polynomialModulus=<1 + x**256>")), built);
    assertEquals(Optional.of(BigInteger.valueOf(3329)), built.coefficientModulus());
    assertNotEquals(RingAttr.parse(ring("i32", "17")), RingAttr.parse(ring("i32", "17 : i32")));
  }

  @Test
  void theWidestModulusParsesBack() {
    RingAttr bare = RingAttr.of(CoefficientType.integer(16_384));
    BigInteger past = ONE.shiftLeft(16_384);
    RingAttr widest = bare.withCoefficientModulus(past.subtract(ONE));
    assertEquals(widest, RingAttr.parse(widest.toString()));
    assertThrows(IllegalArgumentException.class, () -> bare.withCoefficientModulus(past));
  }
}
