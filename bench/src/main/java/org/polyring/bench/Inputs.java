package org.polyring.bench;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.NttPrimes;

/** Seeded operands, the same in every run. */
public final class Inputs {
  private Inputs() {}

  /** The largest prime of this size that has a transform of this degree. */
  public static long prime(int degree, int bits) {
    return NttPrimes.find(degree, bits, 1)[0];
  }

  /** A prime of this size with no special form. */
  public static BigInteger widePrime(int bits) {
    return BigInteger.probablePrime(bits, new Random(bits));
  }

  /** Uniform values in [0, q). */
  public static long[] residues(int count, long q, long seed) {
    return new SplittableRandom(seed).longs(count, 0, q).toArray();
  }

  /** All but uniform values in [0, q). */
  public static BigInteger[] residues(int count, BigInteger q, long seed) {
    var random = new Random(seed);
    var values = new BigInteger[count];
    Arrays.setAll(values, i -> new BigInteger(q.bitLength() + 32, random).mod(q));
    return values;
  }

  /** Uniform values in [-1, 1). */
  public static double[] reals(int count, long seed) {
    return new SplittableRandom(seed).doubles(count, -1, 1).toArray();
  }

  /** An all but uniform element. */
  public static Poly poly(Ring ring, long seed) {
    return ring.fromBigIntegers(residues(ring.degree(), ring.modulus(), seed));
  }
}
