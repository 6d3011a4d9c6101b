package org.polyring.schemes.ckks;

import java.util.stream.IntStream;
import org.polyring.schemes.internal.Bits;

/**
 * The errors that steps add to a slot, as root mean squares, for those who follow errors through a
 * program themselves. Like every estimate they rest on the Gaussian heuristic.
 *
 * @param rescale that of a rescale, a key switch or an encryption, whichever is largest
 * @param bootstrap that of a bootstrap, or 0 where there is none
 */
public record SlotNoise(double rescale, double bootstrap) {
  /**
   * An error passes this many times its root mean square with a probability near 2^-69. It is a product of
   * two Gaussians, whose tail beyond k is about exp(-2k).
   */
  public static final double TAIL = 24;

  /** For polynomials in the clear. */
  static final SlotNoise NONE = new SlotNoise(0, 0);

  /** Refuses what is negative or not finite. */
  public SlotNoise {
    if (!(rescale >= 0 && bootstrap >= 0 && Double.isFinite(rescale + bootstrap))) {
      throw new IllegalArgumentException(
          "the errors are %s and %s, but must be finite and not negative"
              .formatted(rescale, bootstrap));
    }
  }

  /** The errors at the worst level of these parameters. */
  public static SlotNoise of(CkksParameters parameters) {
    double scale = IntStream.rangeClosed(parameters.lowestLevel(), parameters.freshLevel())
        .mapToDouble(parameters::scale)
        .min()
        .orElseThrow();
    double bits = parameters.keySwitchNoise(parameters.freshLevel()).deviationBits()
        + Bits.of(2.0 * parameters.slotCount()) / 2;
    return new SlotNoise(
        StrictMath.pow(2, bits) / scale,
        parameters.canBootstrap()
            ? StrictMath.pow(2, -parameters.bootstrapParameters().precisionBits())
            : 0);
  }

  /** What a value gains from one step to the next: a rescale, two changes of level, and a bootstrap. */
  public double betweenSteps() {
    return Math.sqrt(3 * rescale * rescale + bootstrap * bootstrap);
  }

  /**
   * What the evaluation of a polynomial with these {@link Chebyshev#coefficients coefficients} adds to an
   * exact argument, wherever in the interval that lies.
   */
  public double ofPolynomial(double[] coefficients) {
    // The error of T_k grows with k², as its slope does, and each quotient is rounded once more.
    double powers = 0;
    for (int k = 2; k < coefficients.length; k++) {
      powers += Math.abs(coefficients[k]) * k * k / 2;
    }
    return rescale * (powers + Math.sqrt(2.0 * coefficients.length));
  }
}
