package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.polyring.schemes.tfhe.Party.assertRefused;

import java.math.BigInteger;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TfheIntegerTest {
  private static final String ALL = "org.polyring.schemes.tfhe.Party#all";

  private static BigInteger unsigned(long word) {
    return new BigInteger(Long.toUnsignedString(word));
  }

  private static long word(Party p, TfheInteger x) {
    return p.tfhe.decryptBigInteger(x, p.key).longValue();
  }

  private static void check(Party p, int bits, long a, long b, TfheInteger x, TfheInteger y) {
    TfheIntegerEvaluator on = p.on.integers();
    long mask = -1L >>> -bits;
    String what = a + " and " + b;
    assertEquals((a + b) & mask, word(p, on.add(x, y)), what);
    assertEquals((a - b) & mask, word(p, on.subtract(x, y)), what);
    assertEquals((a * b) & mask, word(p, on.multiply(x, y)), what);
    int order = Long.compareUnsigned(a, b);
    TfheCiphertext less = on.lessThan(x, y);
    assertEquals(order < 0, p.tfhe.decryptBit(less, p.key), what);
    assertEquals(order <= 0, p.tfhe.decryptBit(on.lessOrEqual(x, y), p.key), what);
    assertEquals(order == 0, p.tfhe.decryptBit(on.equal(x, y), p.key), what);
    assertEquals(order < 0 ? a : b, word(p, on.select(less, x, y)), what);
  }

  private static void check(Party p, int bits, long a, long b) {
    check(
        p,
        bits,
        a,
        b,
        p.tfhe.encryptInteger(unsigned(a), bits, p.key),
        p.tfhe.encryptInteger(unsigned(b), bits, p.key));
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
    TfheIntegerEvaluator on = p.on.integers();
    check(
        p,
        64,
        -1,
        Long.MIN_VALUE,
        on.constant(unsigned(-1), 64),
        on.constant(unsigned(Long.MIN_VALUE), 64));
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

  /** Small sizes leave room for any sum, so this takes it away by the failure probability. */
  private static Party withRoomFor(int variances, TfheParameters loose) {
    double safe = loose.failureProbability(), tooLow = 0x1p-512;
    for (int i = 0; i < 50; i++) {
      double middle = Math.sqrt(safe) * Math.sqrt(tooLow);
      var noise = new NoiseFormula(
          new Settings(loose.set, loose.lweDimension(), loose.degree(), 4, middle));
      if (noise.survivesLookup(variances * noise.bootstrapped, loose.margin())) {
        safe = middle;
      } else {
        tooLow = middle;
      }
    }
    return new Party(loose.withFailureProbability(safe), 4);
  }

  /** All digits of such a choice are one ciphertext, so their noise adds as badly as it can. */
  @Test
  void equalDigitsFitTheRoomOfTheFourBitSet() {
    Party p = withRoomFor(TfheNoiseTest.ROOM, Party.UINT4.tfhe.parameters());
    NoiseFormula noise = p.tfhe.parameters().noise;
    assertFalse(noise.survivesLookup((TfheNoiseTest.ROOM + 1) * noise.bootstrapped, 1 / 64.0));
    TfheIntegerEvaluator on = p.on.integers();
    TfheInteger ones = on.constant(0x5555, 16), zero = on.constant(0, 16);
    TfheInteger chosen = on.select(p.encrypt(1, 1), ones, zero);
    check(p, 16, 0x5555, 0x5555, ones, ones);
    check(p, 16, 0x5555, 0, chosen, zero);
    check(p, 16, 0x5555, 0x5555, chosen, ones);
    check(p, 16, 0x5555, 0x5555, chosen, chosen);
  }

  @Test
  void noNegativeValueGoesInOrComesOutAt64Bits() {
    Party p = Party.UINT4;
    TfheIntegerEvaluator on = p.on.integers();
    assertRefused(() -> p.tfhe.encryptInteger(-5, 64, p.key), "unsigned");
    assertRefused(() -> on.constant(-5, 64), "as a BigInteger");
    assertRefused(() -> on.constant(BigInteger.ONE.shiftLeft(64), 64), "2^64");
    TfheInteger largest = p.tfhe.encryptInteger(Long.MAX_VALUE, 64, p.key);
    assertEquals(Long.MAX_VALUE, p.tfhe.decrypt(largest, p.key));
    TfheInteger next = on.add(largest, on.constant(1, 64));
    assertRefused(() -> p.tfhe.decrypt(next, p.key), "decryptBigInteger");
    assertEquals(BigInteger.ONE.shiftLeft(63), p.tfhe.decryptBigInteger(next, p.key));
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
