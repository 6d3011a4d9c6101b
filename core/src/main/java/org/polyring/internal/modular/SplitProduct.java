package org.polyring.internal.modular;

import java.math.BigInteger;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPlan;
import org.polyring.ntt.internal.Scratch;

/**
 * The incomplete NTT for a prime that lacks the roots of its last few stages. With y = x^parts, a
 * polynomial is a short one in x whose coefficients are polynomials in y, and those have a complete
 * transform. The base products modulo x^parts - y then run over whole rows.
 */
final class SplitProduct implements Convolution<long[]> {
  private static final int MAX_PARTS = 8;
  /** Shorter rows spend their time in calls. */
  private static final int MIN_ROW = 32;

  private final int parts;
  private final NttPlan plan;
  private final Modulus q;
  /** The evaluations of y. */
  private final long[] y;

  SplitProduct(int size, long prime, boolean cyclic, int parts) {
    this.parts = parts;
    plan = cyclic ? NttPlan.cyclic(size / parts, prime) : NttPlan.of(size / parts, prime);
    q = Modulus.of(prime);
    y = new long[size / parts];
    y[1] = 1;
    plan.forward(y);
  }

  /** Whether this beats a product over so many auxiliary primes, which have the fastest kernels. */
  static boolean pays(int size, int parts, BigInteger q, int primes) {
    return parts <= MAX_PARTS && size / parts >= MIN_ROW && primes > 1 && q.bitLength() <= 50;
  }

  @Override
  public void multiply(long[] a, long[] b, long[] out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] left = split(a, scratch), right = split(b, scratch);
      long[][] wrapped = scratch.rows(parts, y.length), partners = scratch.table(parts);
      for (int i = 1; i < parts; i++) {
        q.multiply(right[i], y, wrapped[i]);
      }
      long[] sum = scratch.row(y.length);
      for (int k = 0; k < parts; k++) {
        for (int i = 0; i < parts; i++) {
          partners[i] = i <= k ? right[k - i] : wrapped[parts + k - i];
        }
        q.innerProduct(left, partners, parts, sum);
        plan.inverse(sum);
        for (int j = 0; j < sum.length; j++) {
          out[j * parts + k] = sum[j];
        }
      }
    }
  }

  private long[][] split(long[] a, Scratch scratch) {
    long[][] rows = scratch.rows(parts, y.length);
    for (int k = 0; k < parts; k++) {
      for (int j = 0; j < y.length; j++) {
        rows[k][j] = a[j * parts + k];
      }
      plan.forward(rows[k]);
    }
    return rows;
  }
}
