package org.polyring.rns;

import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.internal.Internals;
import org.polyring.internal.Limits;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPrimes;

/** What the plans need to know about a ring as a basis of limbs. */
final class Bases {
  /** The widest primes that the kernels multiply in double lanes. */
  private static final int AUXILIARY_BITS = 50;

  private Bases() {}

  /** Whether every limb is below 2^63, and so has a {@link Modulus}. */
  static boolean hasWordLimbs(Ring ring) {
    return ring.limbCount() > 1 || ring.modulus().bitLength() < Long.SIZE;
  }

  static Modulus[] moduli(Ring ring) {
    return IntStream.range(0, ring.limbCount())
        .mapToObj(limb -> Internals.modulus(ring, limb))
        .toArray(Modulus[]::new);
  }

  /** {@code value} modulo each limb of {@code ring}. */
  static long[] residues(BigInteger value, Ring ring) {
    return Stream.of(moduli(ring)).mapToLong(q -> residue(value, q)).toArray();
  }

  static long residue(BigInteger value, Modulus q) {
    return value.mod(BigInteger.valueOf(q.value())).longValueExact();
  }

  /** A bound above every residue of {@code ring}. */
  static long largestLimb(Ring ring) {
    return Stream.of(moduli(ring)).mapToLong(Modulus::value).max().orElseThrow();
  }

  static boolean areCoprime(BigInteger a, BigInteger b) {
    return a.gcd(b).equals(BigInteger.ONE);
  }

  static @Nullable Executor executor(Ring first, Ring second) {
    Executor executor = Internals.executor(first);
    return executor != null ? executor : Internals.executor(second);
  }

  /**
   * The fewest primes whose product exceeds {@code bound} and is coprime to {@code avoid}, as a
   * ring that has an NTT if {@code degree} is a power of two.
   */
  static Ring auxiliary(int degree, BigInteger bound, BigInteger avoid) {
    // Each prime exceeds 2^49, which limits how many we need and how many can divide `avoid`.
    int candidates = (bound.bitLength() + avoid.bitLength()) / (AUXILIARY_BITS - 1) + 1;
    LongStream.Builder chosen = LongStream.builder();
    BigInteger product = BigInteger.ONE;
    for (long prime : NttPrimes.find(Integer.highestOneBit(degree), AUXILIARY_BITS, candidates)) {
      if (product.compareTo(bound) <= 0 && areCoprime(avoid, BigInteger.valueOf(prime))) {
        chosen.add(prime);
        product = product.multiply(BigInteger.valueOf(prime));
      }
    }
    long[] primes = chosen.build().toArray();
    if (primes.length > Limits.MAX_LIMBS) {
      throw new IllegalArgumentException(
          "this plan needs %d auxiliary primes, past the limit of %d; keep t*N*Q below about 2^12700"
              .formatted(primes.length, Limits.MAX_LIMBS));
    }
    return Ring.rns(degree, primes);
  }

  static void requireFinite(Ring ring) {
    if (!ring.hasDegree() || !ring.hasModulus()) {
      throw new IllegalArgumentException(
          "the ring needs a coefficient modulus and a polynomial modulus, but is " + ring);
    }
  }

  static void requireSameDegree(Ring first, Ring second) {
    requireFinite(first);
    requireFinite(second);
    if (first.degree() != second.degree()) {
      throw new IllegalArgumentException(
          "the rings must have one degree, but %s has %d and %s has %d"
              .formatted(first, first.degree(), second, second.degree()));
    }
  }

  static void requireWordLimbs(Ring ring) {
    if (!hasWordLimbs(ring)) {
      throw new IllegalArgumentException(
          "every limb must be below 2^63, but the ring is %s; split its modulus with Ring.rns"
              .formatted(ring));
    }
  }

  static void requireNtt(Ring ring) {
    if (!ring.hasNtt() || !ring.isNegacyclic()) {
      throw new IllegalArgumentException(
          "%s has no negacyclic NTT; give Ring.rns a power of two and primes from NttPrimes.find"
              .formatted(ring));
    }
  }

  static void requireSize(List<?> list, int size, String what) {
    if (list.size() != size) {
      throw new IllegalArgumentException(
          "%s must have %d entries, but has %d".formatted(what, size, list.size()));
    }
  }
}
