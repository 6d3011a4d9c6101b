package org.polyring.schemes.internal.chain;

import org.polyring.Parameters;

/**
 * What parameters promise, and for whom.
 *
 * @param bits 128, 192 or 256, or 0 where no table is consulted
 * @param failureProbability the chance that noise passes its estimate
 * @param parties how many secrets add up to the secret key
 */
public record Security(int bits, double failureProbability, int parties) {
  /** The default, and that of release 0.1.0. */
  public static final double FAILURE_PROBABILITY = 0x1p-128;

  public static final double FORMER_FAILURE_PROBABILITY = 0x1p-40;

  public boolean isInsecure() {
    return bits == 0;
  }

  /** The most bits that Q and P may have together. */
  public double allowedBits(int degree) {
    return isInsecure() ? Double.POSITIVE_INFINITY : Parameters.maxModulusBits2024(degree, bits);
  }
}
