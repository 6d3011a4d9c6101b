package org.polyring.ntt.internal;

import java.math.BigInteger;

/**
 * Scalar arithmetic modulo one q in [1, 2^63), with no division and no branch on a residue.
 *
 * <p>A constant w is <i>prepared</i> by its Shoup quotient floor(w·2^64/q). Read as signed, that
 * is also the quotient of the centred w, so the JDK's signed multiply-high serves throughout.
 */
public final class Reducer {
  /** Barrett's estimate is at most one short for moduli of up to this many bits. */
  private static final int BARRETT_BITS = 60;

  public final long q;
  /** The bit length of q - 1. */
  public final int bits;
  /** 2^64 mod q. */
  private final long radix;
  /** floor(2^64 / q), wrapped. */
  private final long radixOverQ;

  private final long radixQuotient;
  /** floor(2^(bits+63) / q), unsigned. */
  public final long reciprocal;

  /** Needs q of at least 1. */
  public Reducer(long q) {
    this.q = q;
    bits = Long.SIZE - Long.numberOfLeadingZeros(q - 1);
    BigInteger big = BigInteger.valueOf(q);
    BigInteger[] split = BigInteger.ONE.shiftLeft(64).divideAndRemainder(big);
    radixOverQ = split[0].longValue();
    radix = split[1].longValue();
    radixQuotient = split[1].shiftLeft(64).divide(big).longValue();
    reciprocal = BigInteger.ONE.shiftLeft(bits + 63).divide(big).longValue();
  }

  /** From [0, 2q), unsigned, to [0, q). */
  public static long fold(long x, long q) {
    return lift(x - q, q);
  }

  /** From [-q, q) to [0, q). */
  public static long lift(long x, long q) {
    return x + ((x >> 63) & q);
  }

  /**
   * Congruent to x·w, in (-eq, q + eq) with e = |x|/2^64, and not negative if x is not. Needs the
   * centred w and its quotient. Both products may wrap; their true difference fits.
   */
  public static long shoup(long x, long w, long quotient, long q) {
    return x * w - Math.multiplyHigh(x, quotient) * q;
  }

  /** The representative of w that goes with the signed reading of its quotient. */
  public long centered(long w, long quotient) {
    return w - ((quotient >> 63) & q);
  }

  /** floor(w·2^64/q) for a residue w, which is w·floor(2^64/q) + floor(w·radix/q). */
  public long quotient(long w) {
    long estimate = Math.multiplyHigh(w, radixQuotient) + ((radixQuotient >> 63) & w);
    long rest = w * radix - estimate * q;
    return w * radixOverQ + estimate + (~(rest - q) >>> 63);
  }

  /** Any signed x, reduced. */
  public long reduce(long x) {
    long one = centered(q == 1 ? 0 : 1, radixOverQ);
    return fold(shoup(x, one, radixOverQ, q) + ((x >> 63) & q), q);
  }

  /** Any x, reduced. It reads x bit by bit, the only way into a BigInteger that allocates nothing. */
  public long reduce(BigInteger x) {
    int words = x.bitLength() / Long.SIZE;
    long high = words == 0 ? x.longValue() : word(x, words);
    long result = reduce(high);
    for (int i = words - 1; i >= 0; i--) {
      result = reduce(result, word(x, i));
    }
    return result;
  }

  private static long word(BigInteger x, int index) {
    long word = 0;
    for (int bit = 0; bit < Long.SIZE; bit++) {
      word |= (x.testBit(index * Long.SIZE + bit) ? 1L : 0L) << bit;
    }
    return word;
  }

  /** Any unsigned x, reduced. */
  public long reduceUnsigned(long x) {
    return add(reduce(x), (x >> 63) & radix);
  }

  /** high·2^64 + low, reduced. Needs high in [0, 2^63 - 1); low is unsigned. */
  public long reduce(long high, long low) {
    long top = shoup(high + (low >>> 63), centered(radix, radixQuotient), radixQuotient, q);
    return add(fold(top, q), reduce(low));
  }

  /** The representative of a residue in (-q/2, q/2]. */
  public long center(long x) {
    return x - ((((q >> 1) - x) >> 63) & q);
  }

  /** The sum of two residues. */
  public long add(long a, long b) {
    return fold(a + b, q);
  }

  /** The difference of two residues. */
  public long subtract(long a, long b) {
    return lift(a - b, q);
  }

  /** The product of two residues. */
  public long multiply(long a, long b) {
    if (bits > BARRETT_BITS) {
      return reduce(Math.multiplyHigh(a, b), a * b);
    }
    // top is floor(ab / 2^(bits-2)). Truncating it and the reciprocal each cost the quotient less
    // than 1/2, and the last floor less than 1, so the remainder is below 2q.
    long top = Math.multiplyHigh(a << (63 - bits), b << 3);
    return fold(a * b - Math.multiplyHigh(top, reciprocal >>> 1) * q, q);
  }

  /** A residue to a power that is not negative. The time depends on the exponent. */
  public long power(long base, long exponent) {
    long result = reduce(1);
    for (int bit = 63 - Long.numberOfLeadingZeros(exponent); bit >= 0; bit--) {
      result = multiply(result, result);
      if ((exponent >>> bit & 1) != 0) {
        result = multiply(result, base);
      }
    }
    return result;
  }

  /** Whether the first entries of an array lie in [0, q). For assertions. */
  public boolean areResidues(long[] a, int length) {
    long outside = 0;
    for (int i = 0; i < length; i++) {
      outside |= a[i] | (q - 1 - a[i]);
    }
    return outside >= 0;
  }
}
