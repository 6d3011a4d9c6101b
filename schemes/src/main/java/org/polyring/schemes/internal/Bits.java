package org.polyring.schemes.internal;

import java.math.BigInteger;

/** Sizes as base-2 logarithms, the same on every JVM, since parameters are chosen by them. */
public final class Bits {
  private static final double LN_2 = StrictMath.log(2);

  private Bits() {}

  /** log2 |x|, which is negative infinity for zero. */
  public static double of(double x) {
    return StrictMath.log(Math.abs(x)) / LN_2;
  }

  /** log2 |x|. */
  public static double of(BigInteger x) {
    int excess = Math.max(0, x.bitLength() - Long.SIZE);
    return excess + of(x.shiftRight(excess).doubleValue());
  }

  /** The size of a product. */
  public static double ofProduct(long[] factors) {
    return ofProduct(factors, 0, factors.length);
  }

  /** The size of the product of the factors from one index up to another. */
  public static double ofProduct(long[] factors, int from, int to) {
    double bits = 0;
    for (int i = from; i < to; i++) {
      bits += of((double) factors[i]);
    }
    return bits;
  }

  /** The size of 2^a + 2^b. */
  public static double sum(double a, double b) {
    double high = Math.max(a, b);
    double low = Math.min(a, b);
    return low == Double.NEGATIVE_INFINITY ? high : high + of(1 + StrictMath.pow(2, low - high));
  }

  /** The size of the square root of 4^a + 4^b. */
  public static double hypot(double a, double b) {
    return sum(2 * a, 2 * b) / 2;
  }
}
