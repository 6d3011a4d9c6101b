package org.polyring.schemes.internal.sharing;

import java.math.BigInteger;
import org.polyring.NttPoly;
import org.polyring.sampling.Sampler;

/** Shamir's secret sharing of a ring element. Every point must lie below every prime of the ring. */
final class Shamir {
  private Shamir() {}

  /** f(x), where f(0) is the secret and the sampler gives f's other threshold - 1 coefficients. */
  static NttPoly evaluate(NttPoly secret, int threshold, Sampler sampler, int x) {
    NttPoly value = sampler.uniformNtt(secret.ring());
    NttPoly coefficient = secret.ring().zeroNtt();
    for (int power = threshold - 2; power > 0; power--) {
      value.multiplyAdd(x, sampler.uniform(coefficient), value);
    }
    coefficient.wipe();
    return value.multiplyAdd(x, secret, value);
  }

  /** Lagrange's weight of f(x) in f(0), given f at some points, of which x is one. */
  static BigInteger weight(int x, int[] points, BigInteger modulus) {
    BigInteger numerator = BigInteger.ONE, denominator = BigInteger.ONE;
    for (int other : points) {
      if (other != x) {
        numerator = numerator.multiply(BigInteger.valueOf(other));
        denominator = denominator.multiply(BigInteger.valueOf(other - x));
      }
    }
    return numerator.multiply(denominator.modInverse(modulus)).mod(modulus);
  }
}
