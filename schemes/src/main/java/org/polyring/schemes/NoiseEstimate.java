package org.polyring.schemes;

import org.polyring.schemes.internal.Bits;

/**
 * What is known without a key about the phase c0 + c1·s + ... of a ciphertext, in base-2 logarithms.
 *
 * <p>The deviation says whether decryption works now. The peak says how a product will grow, since
 * the canonical embedding turns products of polynomials into products of numbers.
 *
 * @param deviationBits bounds the standard deviation of each coefficient of the error
 * @param peakBits bounds the canonical embedding: of the error in BGV and BFV, and of the whole
 *     phase in CKKS, where it is the magnitude times the scale
 */
public record NoiseEstimate(double deviationBits, double peakBits) {
  /** Refuses NaN and positive infinity. Negative infinity stands for no noise. */
  public NoiseEstimate {
    if (!(deviationBits < Double.POSITIVE_INFINITY && peakBits < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException(
          "a noise estimate of %s and %s bits is not finite".formatted(deviationBits, peakBits));
    }
  }

  /** For a sum whose terms may be correlated, as in x + x. */
  public NoiseEstimate plus(NoiseEstimate other) {
    return new NoiseEstimate(
        Bits.sum(deviationBits, other.deviationBits), Bits.sum(peakBits, other.peakBits));
  }

  /** For a sum with an independent term, such as a rounding error. */
  public NoiseEstimate plusIndependent(NoiseEstimate other) {
    return new NoiseEstimate(
        Bits.hypot(deviationBits, other.deviationBits), Bits.sum(peakBits, other.peakBits));
  }

  /** For a product of two polynomials, in which the error of each meets the peak of the other. */
  public NoiseEstimate times(NoiseEstimate other) {
    return new NoiseEstimate(
        Bits.sum(deviationBits + other.peakBits, other.deviationBits + peakBits),
        peakBits + other.peakBits);
  }

  /** For a product with 2^bits, which may be negative. */
  public NoiseEstimate shift(double bits) {
    return new NoiseEstimate(deviationBits + bits, peakBits + bits);
  }
}
