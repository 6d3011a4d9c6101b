package org.polyring.rns;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.Ring;
import org.polyring.internal.Limits;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.modular.AuxiliaryPrimes;
import org.polyring.internal.plan.Words;

/** What the plans need to know about a ring as a basis of limbs. */
final class Bases {
  private Bases() {}

  /** Whether every limb of both is below 2^63. */
  static boolean haveWordLimbs(Ring first, Ring second) {
    return Stream.of(first, second)
        .allMatch(ring -> ring.limbCount() > 1 || ring.modulus().bitLength() < Long.SIZE);
  }

  /** {@code value} modulo each limb. */
  static long[] residues(BigInteger value, Basis basis) {
    return IntStream.range(0, basis.size())
        .mapToLong(i -> basis.limb(i).residue(value))
        .toArray();
  }

  /**
   * The fewest primes whose product exceeds {@code bound} and is coprime to {@code avoid}, as a
   * basis that has an NTT if {@code degree} is a power of two.
   */
  static Basis auxiliary(int degree, BigInteger bound, BigInteger avoid) {
    long[] primes = AuxiliaryPrimes.above(bound, avoid);
    if (primes.length > Limits.MAX_LIMBS) {
      throw new IllegalArgumentException(
          "this plan needs %d auxiliary primes, past the limit of %d; keep t*N*Q below about 2^12700"
              .formatted(primes.length, Limits.MAX_LIMBS));
    }
    return Words.basis(Ring.rns(degree, primes));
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
