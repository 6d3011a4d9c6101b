package org.polyring.schemes.internal.rules;

import java.util.Arrays;
import org.polyring.schemes.internal.Bits;

/**
 * The scale of each level: the square of the one above, over the prime between them (Kim,
 * Papadimitriou and Polyakov, "Approximate homomorphic encryption with reduced approximation error",
 * 2022).
 */
public final class Scales {
  /** How many bits a scale may stray from the nominal one before another start is sought. */
  private static final double DRIFT = 0.125;

  /** Where no start helps, the sequence would go to zero or infinity. Past this it starts afresh. */
  private static final double RUNAWAY = 8;

  private Scales() {}

  /** The scales up to the fresh level, of which those from the lowest form the sequence. */
  public static double[] of(long[] primes, int scaleBits, int lowest, int fresh) {
    double[] nominal = new double[fresh + 1];
    Arrays.fill(nominal, Math.scalb(1.0, scaleBits));
    double[] scales = descend(primes, nominal, lowest, fresh, RUNAWAY);
    if (isNear(scales, scaleBits, DRIFT)) {
      return scales;
    }
    // Going down doubles a prime's distance from the nominal scale at each level. Going up halves
    // it.
    double[] rising = nominal.clone();
    for (int level = lowest + 1; level <= fresh; level++) {
      rising[level] = Math.sqrt(rising[level - 1] * (double) primes[level]);
    }
    return isNear(rising, scaleBits, 1) ? descend(primes, rising, lowest, fresh, DRIFT) : scales;
  }

  /** Rounds as a product and a rescale do, while that stays within so many bits of the guide. */
  private static double[] descend(
      long[] primes, double[] guide, int lowest, int fresh, double bits) {
    double[] scales = guide.clone();
    for (int level = fresh; level > lowest; level--) {
      double next = scales[level] * scales[level] / (double) primes[level];
      if (Math.abs(Bits.of(next / guide[level - 1])) < bits) {
        scales[level - 1] = next;
      }
    }
    return scales;
  }

  private static boolean isNear(double[] scales, int scaleBits, double bits) {
    return Arrays.stream(scales).allMatch(scale -> Math.abs(Bits.of(scale) - scaleBits) < bits);
  }
}
