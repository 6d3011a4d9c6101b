package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.schemes.tfhe.Party.assertRefused;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TfheIntegerTest {
  private static final String ALL = "org.polyring.schemes.tfhe.Party#all";

  private static void check(Party p, int bits, long a, long b, TfheInteger x, TfheInteger y) {
    TfheIntegerEvaluator on = p.on.integers();
    long mask = -1L >>> -bits;
    String what = a + " and " + b;
    assertEquals((a + b) & mask, p.tfhe.decrypt(on.add(x, y), p.key), what);
    assertEquals((a - b) & mask, p.tfhe.decrypt(on.subtract(x, y), p.key), what);
    assertEquals((a * b) & mask, p.tfhe.decrypt(on.multiply(x, y), p.key), what);
    int order = Long.compareUnsigned(a, b);
    TfheCiphertext less = on.lessThan(x, y);
    assertEquals(order < 0, p.tfhe.decryptBit(less, p.key), what);
    assertEquals(order <= 0, p.tfhe.decryptBit(on.lessOrEqual(x, y), p.key), what);
    assertEquals(order == 0, p.tfhe.decryptBit(on.equal(x, y), p.key), what);
    assertEquals(order < 0 ? a : b, p.tfhe.decrypt(on.select(less, x, y), p.key), what);
  }

  private static void check(Party p, int bits, long a, long b) {
    check(
        p,
        bits,
        a,
        b,
        p.tfhe.encryptInteger(a, bits, p.key),
        p.tfhe.encryptInteger(b, bits, p.key));
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void bytesAtTheirEdgesAndAtRandom(Party p) {
    for (int[] pair : new int[][] {{0, 0}, {255, 255}, {255, 1}, {0, 255}, {128, 127}, {3, 131}}) {
      check(p, 8, pair[0], pair[1]);
    }
    var random = new SplittableRandom(1);
    for (int i = 0; i < 4; i++) {
      int a = random.nextInt(256), b = random.nextInt(256);
      check(p, 8, a, b);
      check(p, 8, a, b, p.tfhe.encryptInteger(a, 8, p.key), p.on.integers().constant(b, 8));
    }
    check(p, 8, 200, 77, p.on.integers().constant(200, 8), p.on.integers().constant(77, 8));
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void wideIntegers(Party p) {
    check(p, 24, 0xfedcba, 0xfedcbb);
    check(p, 64, 0xfffffffffff12345L, 0x7edcba9876543210L);
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void resultsServeAsOperands(Party p) {
    TfheIntegerEvaluator on = p.on.integers();
    TfheInteger x = p.tfhe.encryptInteger(91, 8, p.key), y = on.constant(100, 8);
    TfheInteger chosen = on.select(on.lessThan(y, x), y, x);
    check(p, 8, 91, 91, chosen, chosen);
    check(p, 8, 89, 182, on.multiply(chosen, x), on.add(chosen, chosen));
  }

  @Test
  void badArgumentsAreRefused() {
    Party p = Party.GATES;
    TfheIntegerEvaluator on = p.on.integers();
    assertRefused(() -> p.tfhe.encryptInteger(256, 8, p.key), "2^8");
    assertRefused(() -> p.tfhe.encryptInteger(-1, 32, p.key), "2^32");
    assertRefused(() -> on.constant(1, 12), "multiple of 8");
    assertRefused(() -> on.add(on.constant(1, 8), on.constant(1, 16)), "8 and 16 bits");
    assertRefused(
        () -> on.multiply(on.constant(1, 8), Party.UINT4.on.integers().constant(1, 8)),
        "parameters");
  }
}
