package org.polyring.torus;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.internal.plan.Words;
import org.polyring.ntt.Modulus;

/**
 * The integers modulo one word q, with the arithmetic of LWE on plain vectors of any length. The
 * modulus is a power of two up to 2^64, or any number below 2^63.
 *
 * <p>Every input is read as a signed integer and may be unreduced. Every result lies in [0, q), as
 * unsigned bits when q is 2^64. An {@code out} may be an operand, and is returned. The vectors
 * of one call have one length, and its time is linear in that. A call that is given its result's
 * array allocates nothing, and none branches on a value. Immutable and thread-safe.
 */
public final class Torus {
  /** q - 1 as unsigned bits: the mask that reduces, when q is a power of two. */
  private final long largest;

  /** Absent when q is a power of two. */
  private final @Nullable Modulus modulus;

  private Torus(long largest) {
    this.largest = largest;
    modulus = (largest & (largest + 1)) == 0 ? null : Modulus.of(largest + 1);
  }

  /** The integers modulo q, for q of at least 2. */
  public static Torus of(long q) {
    if (q < 2) {
      throw new IllegalArgumentException(
          "modulus is " + q + "; it must be at least 2. For 2^63 and 2^64, give a ring");
    }
    return new Torus(q - 1);
  }

  /** The coefficients of a ring whose modulus is one word. */
  public static Torus of(Ring ring) {
    long largest = Words.largestResidue(ring);
    return largest == 0 ? of(1) : new Torus(largest);
  }

  /** The modulus q. */
  public BigInteger modulus() {
    return new BigInteger(Long.toUnsignedString(largest)).add(BigInteger.ONE);
  }

  /** The residue of x. */
  public long reduce(long x) {
    return modulus == null ? x & largest : modulus.reduce(x);
  }

  /** The signed representative of x in (-q/2, q/2]; modulo 2^64, q/2 itself reads as -2^63. */
  public long center(long x) {
    if (modulus != null) {
      return modulus.center(modulus.reduce(x));
    }
    long below = largest >>> 1;
    return ((x + below) & largest) - below;
  }

  /** The sum of the products a[i] * b[i]. */
  public long dot(long[] a, long[] b) {
    requireLength("b", b, a.length);
    long sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum = multiplyAdd(a[i], b[i], sum);
    }
    return sum;
  }

  /** a + b. */
  public long[] add(long[] a, long[] b) {
    return add(a, b, new long[a.length]);
  }

  /** As {@link #add(long[], long[])}, into out. */
  public long[] add(long[] a, long[] b, long[] out) {
    return multiplyAdd(a, 1, b, out);
  }

  /** a - b. */
  public long[] subtract(long[] a, long[] b) {
    return subtract(a, b, new long[a.length]);
  }

  /** As {@link #subtract(long[], long[])}, into out. */
  public long[] subtract(long[] a, long[] b, long[] out) {
    requireLength("b", b, a.length);
    return multiplyAdd(b, -1, a, out);
  }

  /** a * factor + addend. */
  public long[] multiplyAdd(long[] a, long factor, long[] addend) {
    return multiplyAdd(a, factor, addend, new long[a.length]);
  }

  /** As {@link #multiplyAdd(long[], long, long[])}, into out. */
  public long[] multiplyAdd(long[] a, long factor, long[] addend, long[] out) {
    requireLength("the addend", addend, a.length);
    requireLength("out", out, a.length);
    if (modulus == null) {
      long mask = largest;
      for (int i = 0; i < out.length; i++) {
        out[i] = (a[i] * factor + addend[i]) & mask;
      }
    } else {
      for (int i = 0; i < out.length; i++) {
        out[i] = multiplyAdd(a[i], factor, addend[i]);
      }
    }
    return out;
  }

  /**
   * Adds every {@code vectors[i] * factors[i]} to {@code sum}, which is none of the other
   * arguments, and returns it. With digits as factors and a key as vectors, this is an LWE key switch.
   */
  public long[] accumulate(long[][] vectors, long[] factors, long[] sum) {
    requireLength("factors", factors, vectors.length);
    for (long[] vector : vectors) {
      requireLength("a vector", vector, sum.length);
      if (vector == sum || factors == sum) {
        throw new IllegalArgumentException("sum is also an operand; give it an array of its own");
      }
    }
    int i = 0;
    for (; modulus == null && i + 4 <= vectors.length; i += 4) {
      accumulateFour(vectors, factors, i, sum);
    }
    for (; i < vectors.length; i++) {
      multiplyAdd(vectors[i], factors[i], sum, sum);
    }
    return sum;
  }

  /** A key outgrows the caches, and several streams at once hide the wait for memory. */
  private void accumulateFour(long[][] vectors, long[] factors, int i, long[] sum) {
    long[] a = vectors[i], b = vectors[i + 1], c = vectors[i + 2], d = vectors[i + 3];
    long fa = factors[i], fb = factors[i + 1], fc = factors[i + 2], fd = factors[i + 3];
    long mask = largest;
    for (int j = 0; j < sum.length; j++) {
      sum[j] = (sum[j] + a[j] * fa + b[j] * fb + c[j] * fc + d[j] * fd) & mask;
    }
  }

  long multiplyAdd(long a, long b, long c) {
    return modulus == null
        ? (a * b + c) & largest
        : modulus.multiplyAdd(modulus.reduce(a), modulus.reduce(b), modulus.reduce(c));
  }

  long largest() {
    return largest;
  }

  boolean isPowerOfTwo() {
    return modulus == null;
  }

  /** The bits of q - 1. */
  int bits() {
    return Long.SIZE - Long.numberOfLeadingZeros(largest);
  }

  void requireModulus(String name, Ring ring) {
    if (Words.largestResidue(ring) != largest) {
      throw new IllegalArgumentException(
          "%s must have the modulus %s, but its ring is %s".formatted(name, modulus(), ring));
    }
  }

  static void requireLength(String name, long[] vector, long length) {
    if (vector.length != length) {
      throw new IllegalArgumentException(
          "%s has length %d; it needs length %d".formatted(name, vector.length, length));
    }
  }

  /** Equal when the moduli are. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Torus torus && largest == torus.largest;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(largest);
  }

  @Override
  public String toString() {
    return "integers modulo " + modulus();
  }
}
