package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.Reducer.fold;

import org.polyring.ntt.internal.Reducer;

/**
 * Sums of four terms in scalar code. They add up the low words and the quotients apart, and are
 * left with less than 8q. Each adds its terms to the residues in out, or to zero if first is 0.
 */
final class ScalarSums {
  static final int TERMS = 4;
  static final int MAX_BITS = 60;

  private ScalarSums() {}

  /**
   * Barrett's reduction, once. The four truncations and that of the reciprocal each cost the
   * quotient less than 1, and the last floor less than 2.
   */
  static void products(Reducer m, long[][] a, long[][] b, int first, long[] out, int from, int to) {
    long[] a0 = a[first], a1 = a[first + 1], a2 = a[first + 2], a3 = a[first + 3];
    long[] b0 = b[first], b1 = b[first + 1], b2 = b[first + 2], b3 = b[first + 3];
    long keep = first == 0 ? 0 : -1, q = m.q, reciprocal = m.reciprocal >>> 1;
    for (int j = from, spare = 63 - m.bits; j < to; j++) {
      long low = (out[j] & keep) + a0[j] * b0[j] + a1[j] * b1[j] + a2[j] * b2[j] + a3[j] * b3[j];
      long top = Math.multiplyHigh(a0[j] << spare, b0[j] << 2)
          + Math.multiplyHigh(a1[j] << spare, b1[j] << 2)
          + Math.multiplyHigh(a2[j] << spare, b2[j] << 2)
          + Math.multiplyHigh(a3[j] << spare, b3[j] << 2);
      out[j] = foldThrice(low - Math.multiplyHigh(top, reciprocal) * (2 * q), q);
    }
  }

  /** Four of Shoup's products, each below 3q/2 for any entries that are not negative. */
  static void multiples(Reducer m, long[][] a, long[] w, int first, long[] out, int from, int to) {
    long[] a0 = a[first], a1 = a[first + 1], a2 = a[first + 2], a3 = a[first + 3];
    long s0 = m.quotient(w[first]), w0 = m.centered(w[first], s0);
    long s1 = m.quotient(w[first + 1]), w1 = m.centered(w[first + 1], s1);
    long s2 = m.quotient(w[first + 2]), w2 = m.centered(w[first + 2], s2);
    long s3 = m.quotient(w[first + 3]), w3 = m.centered(w[first + 3], s3);
    long keep = first == 0 ? 0 : -1, q = m.q;
    for (int j = from; j < to; j++) {
      long x0 = a0[j], x1 = a1[j], x2 = a2[j], x3 = a3[j];
      long low = (out[j] & keep) + x0 * w0 + x1 * w1 + x2 * w2 + x3 * w3;
      long quotient = Math.multiplyHigh(x0, s0)
          + Math.multiplyHigh(x1, s1)
          + Math.multiplyHigh(x2, s2)
          + Math.multiplyHigh(x3, s3);
      out[j] = foldThrice(low - quotient * q, q);
    }
  }

  private static long foldThrice(long x, long q) {
    return fold(fold(fold(x, 4 * q), 2 * q), q);
  }
}
