package org.polyring.schemes.internal.bootstrap;

import java.math.BigInteger;

/**
 * The multiples of q that raising the modulus adds to the coefficients of a message.
 *
 * <p>Under a ternary secret of weight h, a coefficient of a*s/q is a sum of h uniform terms in
 * [-1/2, 1/2], and the multiple is the integer nearest to that sum less the message over q. So its
 * tail is the Irwin-Hall distribution's (Bossuat, Troncoso-Pastoriza and Hubaux, ePrint 2022/024).
 */
final class Overflow {
  /** The sum is evaluated at multiples of 2^-20. */
  private static final int FRACTION_BITS = 20;

  private Overflow() {}

  /**
   * The least bound that all multiples keep to, but for the given probability.
   *
   * @param message the largest coefficient of the message, over q
   */
  static int bound(int coefficients, int weight, double message, double probability) {
    int bound = 0;
    while (probability(coefficients, weight, message, bound) > probability) {
      bound++;
    }
    return bound;
  }

  /** The chance that any multiple exceeds the bound, by the union bound. */
  static double probability(int coefficients, int weight, double message, int bound) {
    return Math.min(
        1, 2.0 * coefficients * irwinHall(weight, weight / 2.0 - bound - 0.5 + message));
  }

  /** The chance that n uniform terms in [0, 1] sum to less than x. The terms cancel, so are exact. */
  private static double irwinHall(int n, double x) {
    long point = (long) Math.ceil(Math.scalb(x, FRACTION_BITS));
    BigInteger sum = BigInteger.ZERO;
    BigInteger binomial = BigInteger.ONE;
    for (long k = 0; k <= n && k << FRACTION_BITS < point; k++) {
      sum = sum.add(BigInteger.valueOf(point - (k << FRACTION_BITS)).pow(n).multiply(binomial));
      binomial = binomial.multiply(BigInteger.valueOf(k - n)).divide(BigInteger.valueOf(k + 1));
    }
    double probability = Math.scalb(sum.doubleValue(), -FRACTION_BITS * n);
    for (int k = 2; k <= n; k++) {
      probability /= k;
    }
    return probability;
  }
}
