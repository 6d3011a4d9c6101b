package org.polyring.rns;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.NttPrimes;

/** Rings, inputs and BigInteger arithmetic for the tests of the plans. */
final class Oracle {
  static final int DEGREE = 32;

  private Oracle() {}

  /** A ring with one NTT prime of each size. Equal sizes get different primes. */
  static Ring ring(int... bits) {
    long[] primes = new long[bits.length];
    Arrays.setAll(primes, i -> NttPrimes.find(DEGREE, bits[i], i + 1)[i]);
    return Ring.rns(DEGREE, primes);
  }

  static Ring modulo(long q) {
    return Ring.negacyclic(DEGREE, q);
  }

  /** Limbs on both sides of the kernels' thresholds, in rising, falling and mixed order. */
  static List<Ring> nttRings() {
    return List.of(
        ring(20, 62),
        ring(62, 20, 50, 51),
        ring(50, 50, 50, 49, 30),
        ring(62, 62, 61, 63),
        ring(21, 33, 60, 44, 20, 62, 50));
  }

  /** Also single limbs, and moduli that are even, composite, tiny or wider than a word. */
  static List<Ring> anyRings() {
    Stream<Ring> others = Stream.of(
        ring(50),
        modulo(2),
        modulo(65537),
        modulo(1L << 62),
        modulo(Long.MAX_VALUE),
        Ring.rns(DEGREE, 15, 1L << 40, 77),
        Ring.negacyclic(DEGREE, ONE.shiftLeft(64)),
        Ring.negacyclic(DEGREE, ONE.shiftLeft(1024).add(ONE)));
    return Stream.concat(nttRings().stream(), others).toList();
  }

  static Poly random(Ring ring, Random random) {
    BigInteger[] values = new BigInteger[ring.degree()];
    Arrays.setAll(values, i -> new BigInteger(ring.modulus().bitLength() + 8, random));
    return ring.fromBigIntegers(values);
  }

  /** The neighbours of zero, of Q/2 and of each given point, then random coefficients. */
  static Poly around(Ring ring, Random random, BigInteger... points) {
    BigInteger[] values = random(ring, random).toBigIntegers();
    int next = 0;
    for (BigInteger point : Stream.concat(
            Stream.of(ZERO, ring.modulus().shiftRight(1)), Stream.of(points))
        .toList()) {
      for (int offset = -1; offset <= 2; offset++) {
        values[next++] = point.add(BigInteger.valueOf(offset));
      }
    }
    return ring.fromBigIntegers(values);
  }

  static BigInteger center(BigInteger x, BigInteger q) {
    BigInteger r = x.mod(q);
    return r.shiftLeft(1).compareTo(q) > 0 ? r.subtract(q) : r;
  }

  /** floor(x/d + 1/2). */
  static BigInteger round(BigInteger x, BigInteger d) {
    BigInteger numerator = x.shiftLeft(1).add(d);
    BigInteger denominator = d.shiftLeft(1);
    return numerator.subtract(numerator.mod(denominator)).divide(denominator);
  }

  static BigInteger[] map(BigInteger[] values, UnaryOperator<BigInteger> f) {
    return Stream.of(values).map(f).toArray(BigInteger[]::new);
  }

  static BigInteger[] centered(Poly x, BigInteger q) {
    return map(x.toBigIntegers(), c -> center(c, q));
  }

  static BigInteger[] zeros() {
    return IntStream.range(0, DEGREE).mapToObj(i -> ZERO).toArray(BigInteger[]::new);
  }

  /** Adds the negacyclic product of a and b, over the integers, to {@code sum}. */
  static void addProduct(BigInteger[] a, BigInteger[] b, BigInteger[] sum) {
    for (int i = 0; i < DEGREE; i++) {
      for (int j = 0; j < DEGREE; j++) {
        BigInteger term = a[i].multiply(b[j]);
        int k = (i + j) % DEGREE;
        sum[k] = sum[k].add(i + j < DEGREE ? term : term.negate());
      }
    }
  }

  static void assertCongruent(BigInteger[] expected, Poly actual) {
    BigInteger q = actual.ring().modulus();
    assertArrayEquals(
        map(expected, c -> c.mod(q)), actual.toBigIntegers(), () -> "in " + actual.ring());
  }

  static void assertRefused(String reason, Executable call) {
    String message = assertThrows(IllegalArgumentException.class, call).getMessage();
    assertTrue(message != null && message.contains(reason), message);
  }
}
