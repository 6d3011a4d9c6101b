package org.polyring.torus;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.Digits;
import org.polyring.Poly;
import org.polyring.PreparedMatrix;
import org.polyring.Ring;
import org.polyring.sampling.Noise;
import org.polyring.torus.Gadget.Ties;

class GadgetTest {
  private static long[] digitsOf(Gadget gadget, long value) {
    return Arrays.stream(gadget.decompose(value)).mapToLong(row -> row[0]).toArray();
  }

  @Test
  void topDigitKeepsTheCarryUnlessItWraps() {
    for (Ties ties : Ties.values()) {
      assertArrayEquals(new long[] {-3, 8}, digitsOf(Gadget.of(Torus.of(251), 4, 2, ties), 125));
    }
    Torus torus = Torus.of(1L << 32);
    assertArrayEquals(
        new long[] {-128, -127, 0, -128},
        digitsOf(Gadget.of(torus, 8, 4, Ties.NEGATIVE), 0x7FFF8080L));
    assertArrayEquals(
        new long[] {-128, -127, 0, 128}, digitsOf(Gadget.of(torus, 8, 4), 0x7FFF8080L));
  }

  @Test
  void digitsHaveTheTextbookMoments() {
    long[] all = LongStream.range(0, 1 << 12).toArray();
    for (Ties ties : Ties.values()) {
      long[][] digits = Gadget.of(Torus.of(1 << 12), 4, 3, ties).decompose(all);
      for (int level = 0; level < 3; level++) {
        Noise noise = Noise.of(digits[level]);
        // Balanced ties carry away from zero, which makes the top digit a little larger.
        double meanSquare = ties == Ties.BALANCED && level == 2 ? 21.75 : 21.5;
        assertEquals(ties == Ties.BALANCED ? 0 : -0.5, noise.mean(), 0.002);
        assertEquals(meanSquare, noise.variance() + noise.mean() * noise.mean(), 0.02);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("org.polyring.torus.TorusTest#moduli")
  void digitsAreBoundedAndSumToTheRoundedValue(BigInteger q) {
    int bits = q.subtract(BigInteger.ONE).bitLength();
    long[] values = TorusTest.words(q, 1);
    for (int baseBits : new int[] {1, 2, 7, 16, 23, 62}) {
      int most = (bits + baseBits - 1) / baseBits;
      for (int levels : IntStream.of(1, (most + 1) / 2, most).distinct().toArray()) {
        for (Ties ties : Ties.values()) {
          Gadget gadget = Gadget.of(TorusTest.torus(q), baseBits, levels, ties);
          check(gadget, values, q, baseBits, Math.max(0, bits - baseBits * levels));
        }
      }
    }
  }

  private static void check(Gadget gadget, long[] values, BigInteger q, int baseBits, int dropped) {
    long[][] digits = gadget.decompose(values);
    long[] recomposed = gadget.recompose(digits);
    for (int i = 0; i < values.length; i++) {
      BigInteger sum = BigInteger.ZERO;
      for (int level = 0; level < digits.length; level++) {
        assertTrue(
            BigInteger.valueOf(digits[level][i]).abs().compareTo(BigInteger.TWO.pow(baseBits - 1))
                <= 0);
        sum = sum.add(BigInteger.valueOf(digits[level][i]).shiftLeft(dropped + level * baseBits));
      }
      assertEquals(sum.mod(q).longValue(), recomposed[i]);
      BigInteger error = sum.subtract(BigInteger.valueOf(values[i])).mod(q);
      assertTrue(
          error.min(q.subtract(error)).compareTo(BigInteger.TWO.pow(dropped).shiftRight(1)) <= 0);
    }
  }

  @ParameterizedTest
  @MethodSource("org.polyring.torus.TorusTest#moduli")
  void externalProductWithTheGadgetMatrixMultipliesByItsMessage(BigInteger q) {
    Ring ring = Ring.negacyclic(16, q);
    Gadget gadget = Gadget.of(Torus.of(ring), 5, q.bitLength() > 20 ? 3 : 1);
    var random = new SplittableRandom(2);
    Poly message = ring.fromLongs(random.longs(16).toArray());
    List<Poly> parts = List.of(ring.fromLongs(random.longs(16).toArray()), ring.fromLongs(-1, 77));
    List<List<Poly>> rows = IntStream.range(0, 2 * gadget.levels())
        .mapToObj(r -> {
          Poly entry = message.multiply(gadget.vector()[r % gadget.levels()]);
          return r < gadget.levels() ? List.of(entry, ring.zero()) : List.of(ring.zero(), entry);
        })
        .toList();
    Digits digits = gadget.decompose(parts);
    List<Poly> out = PreparedMatrix.of(rows).multiply(digits);
    for (int p = 0; p < 2; p++) {
      Poly rounded =
          ring.fromLongs(gadget.recompose(gadget.decompose(parts.get(p).toLongs())));
      assertEquals(rounded, gadget.recompose(digits, p));
      assertEquals(rounded.multiply(message), out.get(p));
    }
  }

  /** At TFHE's sizes, the largest sums lie on either side of what one auxiliary prime holds. */
  @ParameterizedTest
  @ValueSource(longs = {1L << 30, 1_400_000_000, 1_431_000_000, 1_432_000_000, (1L << 31) - 1})
  void externalProductIsExactWhenAllTermsAddUp(long size) {
    Ring ring = Ring.negacyclic(1024, 1L << 32);
    Gadget gadget = Gadget.of(Torus.of(ring), 7, 3, Ties.NEGATIVE);
    Poly ones = ring.fromLongs(LongStream.generate(() -> 1).limit(1024).toArray());
    Poly lowest = ones.multiply(-64 * LongStream.of(gadget.vector()).sum());
    Digits digits = gadget.decompose(List.of(lowest, lowest), gadget.newDigits(ring, 2));
    Poly out = ring.zero();
    PreparedMatrix.of(Collections.nCopies(6, List.of(ones.multiply(size))))
        .multiply(digits, List.of(out));
    long[] expected = new long[1024];
    Arrays.setAll(expected, i -> -64 * 6 * size * (2 * i + 2 - 1024));
    assertEquals(ring.fromLongs(expected), out);
  }

  @Test
  void badArgumentsAreRefused() {
    Ring ring = Ring.negacyclic(4, 1L << 32);
    Gadget gadget = Gadget.of(Torus.of(ring), 8, 2);
    long[] row = new long[1];
    assertThrows(IllegalArgumentException.class, () -> Gadget.of(Torus.of(ring), 8, 5));
    assertThrows(IllegalArgumentException.class, () -> Gadget.of(Torus.of(ring), 0, 1));
    assertThrows(IllegalArgumentException.class, () -> gadget.newDigits(Ring.negacyclic(4, 17), 1));
    assertThrows(
        IllegalArgumentException.class,
        () -> gadget.decompose(
            List.of(ring.zero()), Gadget.of(Torus.of(ring), 7, 2).newDigits(ring, 1)));
    assertThrows(IllegalArgumentException.class, () -> gadget.decompose(List.of()));
    assertThrows(IllegalArgumentException.class, () -> gadget.newDigits(ring, 0));
    assertThrows(IllegalArgumentException.class, () -> gadget.newDigits(ring, Integer.MAX_VALUE));
    assertThrows(
        IllegalArgumentException.class,
        () -> gadget.decompose(new long[1], new long[][] {row, row}));
  }
}
