package org.polyring.torus;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.Refusals.assertRefused;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.Poly;
import org.polyring.PreparedMatrix;
import org.polyring.Ring;
import org.polyring.sampling.Noise;
import org.polyring.sampling.Sampler;

class ApproximateMatrixTest {
  private final Sampler sampler = Sampler.fromSeed(new byte[32]);

  private static Ring ring(int degree, int bits) {
    return Ring.negacyclic(degree, BigInteger.ONE.shiftLeft(bits));
  }

  private static <T> List<T> list(int count, Supplier<T> each) {
    return Stream.generate(each).limit(count).toList();
  }

  /** The largest distance from the exact product, over the bound. */
  private static double error(Gadget gadget, List<List<Poly>> rows, List<Poly> operand) {
    var matrix = ApproximateMatrix.of(gadget, rows);
    List<Poly> exact = PreparedMatrix.of(rows).multiply(gadget.decompose(operand));
    List<Poly> near = matrix.multiply(operand);
    double worst = 0;
    for (int c = 0; c < exact.size(); c++) {
      worst = Math.max(
          worst, Noise.of(near.get(c).subtract(exact.get(c))).infinityNorm().doubleValue());
    }
    return worst / matrix.errorBound();
  }

  @ParameterizedTest
  @CsvSource({
    "2,8,3,3,NEGATIVE", "16,32,8,4,NEGATIVE", "64,32,7,3,BALANCED", "128,50,17,2,BALANCED",
    "512,32,6,3,NEGATIVE", "1024,32,7,3,NEGATIVE", "256,63,10,2,NEGATIVE", "2048,64,22,1,NEGATIVE"
  })
  void productsKeepTheirBound(int degree, int bits, int baseBits, int levels, Gadget.Ties ties) {
    Ring ring = ring(degree, bits);
    Gadget gadget = Gadget.of(Torus.of(ring), baseBits, levels, ties);
    var uniform = list(2 * levels, () -> list(3, () -> sampler.uniform(ring)));
    assertTrue(error(gadget, uniform, list(2, () -> sampler.uniform(ring))) < 0.01);

    // The largest norms, with every term of a coefficient of one sign.
    long[] entry = new long[degree], value = new long[degree];
    Arrays.fill(entry, (1L << (bits - 1)) - 1);
    Arrays.fill(value, Arrays.stream(gadget.vector()).sum() * ((1L << (baseBits - 1)) - 1));
    var extreme = list(2 * levels, () -> List.of(ring.fromLongs(entry)));
    assertTrue(error(gadget, extreme, list(2, () -> ring.fromLongs(value))) <= 1);
  }

  @Test
  void theBoundIsTheStatedOne() {
    Ring ring = ring(1024, 32);
    var matrix =
        ApproximateMatrix.of(Gadget.of(Torus.of(ring), 7, 3), list(6, () -> List.of(ring.zero())));
    assertEquals(6 * 0x1p10 * 0x1p7 * 0x1p32 * (18 * 10 + 6) / 0x1p55 + 0.5, matrix.errorBound());
  }

  /** A GGSW ciphertext without mask or noise. */
  private static ApproximateMatrix trivial(Ring ring, Gadget gadget, long bit) {
    List<List<Poly>> rows = new ArrayList<>();
    for (int part = 0; part < 2; part++) {
      for (long weight : gadget.vector()) {
        rows.add(
            List.of(ring.constant(bit * weight * (1 - part)), ring.constant(bit * weight * part)));
      }
    }
    return ApproximateMatrix.of(gadget, rows);
  }

  @ParameterizedTest
  @CsvSource({"1,NEGATIVE", "1,BALANCED", "2,NEGATIVE", "3,BALANCED"})
  void blindRotationMultipliesByTheChosenMonomials(int blockSize, Gadget.Ties ties) {
    Ring ring = ring(64, 32);
    Gadget gadget = Gadget.of(Torus.of(ring), 8, 4, ties);
    var key = Stream.of(0, 1, 0, 0, 0, 1).map(bit -> trivial(ring, gadget, bit)).toList();
    for (long k : new long[] {0, 1, 63, 64, 127, -3, Long.MIN_VALUE + 9}) {
      List<Poly> accumulator = list(2, () -> sampler.uniform(ring));
      List<Poly> expected =
          accumulator.stream().map(a -> a.multiplyByMonomial(k + 70)).toList();
      ApproximateMatrix.blindRotate(key, blockSize, new long[] {5, k, 6, 7, 8, 70}, accumulator);
      assertEquals(expected, accumulator);
      assertEquals(expected, key.get(1).multiply(accumulator, accumulator));
    }
  }

  @Test
  void manyAccumulatorsEachGetTheirOwnRotation() {
    Ring ring = ring(64, 32);
    Gadget gadget = Gadget.of(Torus.of(ring), 8, 4);
    var key = Stream.of(0, 1).map(bit -> trivial(ring, gadget, bit)).toList();
    Poly a = sampler.uniform(ring);
    List<long[]> exponents = List.of(new long[] {5, 3}, new long[] {6, 70});
    List<Poly> first = list(2, a::copy), second = list(2, a::copy);
    ApproximateMatrix.blindRotateAll(key, 1, exponents, List.of(first, second));
    assertEquals(list(2, () -> a.multiplyByMonomial(3)), first);
    assertEquals(list(2, () -> a.multiplyByMonomial(70)), second);
    assertRefused(
        () -> ApproximateMatrix.blindRotateAll(key, 1, exponents, List.of(first, first)),
        "shares storage");
    assertRefused(
        () -> ApproximateMatrix.blindRotateAll(key, 1, exponents, List.of(first)),
        "exponents for 2");
  }

  @Test
  void badArgumentsAreRefused() {
    Ring ring = ring(64, 32), prime = Ring.negacyclic(64, 257), wide = ring(64, 64);
    Gadget gadget = Gadget.of(Torus.of(ring), 8, 2);
    var one = trivial(ring, gadget, 1);
    var other = trivial(ring, Gadget.of(Torus.of(ring), 7, 2), 1);
    List<Poly> pair = list(2, ring::zero);
    assertRefused(() -> trivial(prime, Gadget.of(Torus.of(prime), 3, 2), 1), "PreparedMatrix");
    assertRefused(() -> trivial(wide, Gadget.of(Torus.of(wide), 50, 1), 1), "smaller base");
    assertRefused(() -> trivial(wide, gadget, 1), "modulus");
    assertRefused(() -> ApproximateMatrix.of(gadget, List.of(pair)), "2 levels");
    assertRefused(() -> one.multiply(List.of(ring.zero())), "needs 2");
    assertRefused(() -> one.multiply(pair, Collections.nCopies(2, ring.zero())), "share storage");
    assertRefused(
        () -> ApproximateMatrix.blindRotate(List.of(one), 2, new long[1], pair), "blocks");
    assertRefused(
        () -> ApproximateMatrix.blindRotate(List.of(one, other), 1, new long[2], pair), "matrix 1");
  }
}
