package org.polyring.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.polyring.Poly;
import org.polyring.sampling.Noise;
import org.polyring.sampling.Sampler;

/**
 * Holds the variance of the noise to its textbook estimate. A biased digit or a floor in place of a
 * rounding still decrypts, but has four times the mean square.
 */
class NoiseGrowthTest {
  private static final double ERROR_VARIANCE = SecretKey.SIGMA * SecretKey.SIGMA;

  private final Sampler sampler = Sampler.fromSeed(new byte[32]);

  @Test
  void bfvEncryptionMultiplicationAndRelinearization() {
    int n = BfvDemo.DEGREE;
    Bfv bfv = BfvDemo.scheme();
    SecretKey secret = bfv.secretKey(sampler);
    PublicKey key = secret.publicKey();
    long[] values = new Random(1).longs(n, 0, BfvDemo.T).toArray();
    List<Poly> a = bfv.encrypt(values, key, sampler);
    List<Poly> b = bfv.encrypt(values, key, sampler);

    // e*u + e0 + e1*s
    double fresh = ERROR_VARIANCE * (1 + 2 * ternaryWeight(n));
    assertVariance(fresh, bfv.noise(a, secret));

    // Each operand's noise meets t times the other's (c0 + c1*s)/Q. Half of that noise also has
    // the factor s, and s*s has twice the variance of a product of two independent secrets.
    double t = (double) BfvDemo.T;
    List<Poly> product = bfv.multiply(a, b);
    assertVariance(2 * t * t * n * fresh * rounding(n) * 1.5, bfv.noise(product, secret));

    // Each digit, uniform modulo its prime, meets one error of the key; then P divides the sum.
    var relinearizationKey = secret.relinearizationKey();
    long[] primes = relinearizationKey.rows().get(0).get(0).ring().limbModuli();
    double p = (double) primes[primes.length - 1];
    double digits = LongStream.of(primes)
        .limit(primes.length - 1)
        .mapToDouble(q -> q / p * q / p / 12)
        .sum();
    Poly after = bfv.noise(bfv.relinearize(product, relinearizationKey), secret);
    assertVariance(
        n * digits * ERROR_VARIANCE + rounding(n), after.subtract(bfv.noise(product, secret)));
  }

  private static double ternaryWeight(int n) {
    return 2.0 * n / 3;
  }

  /** The variance of r0 + r1*s, for r0 and r1 uniform in [-1/2, 1/2]. */
  private static double rounding(int n) {
    return (1 + ternaryWeight(n)) / 12;
  }

  private static void assertVariance(double expected, Poly noise) {
    Noise measured = Noise.of(noise);
    assertEquals(1, (measured.variance() + measured.mean() * measured.mean()) / expected, 0.15);
  }
}
