package org.polyring.schemes.ckks;

import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.internal.Bits;

/** Complex values, which are scaled and rounded when they are used. */
final class CkksPlaintext extends Plaintext {
  /** The deviation of a rounding error. */
  static final double ROUNDING_BITS = -Bits.of(12) / 2;

  private final CkksParameters parameters;
  private final double[] real;
  private final double[] imaginary;
  private final double magnitude;

  /** Takes over the arrays. */
  CkksPlaintext(CkksParameters parameters, double[] real, double[] imaginary) {
    super(parameters);
    if (real.length != imaginary.length) {
      throw new IllegalArgumentException("there are %d real parts, but %d imaginary parts"
          .formatted(real.length, imaginary.length));
    }
    if (real.length > parameters.slotCount()) {
      throw new IllegalArgumentException(
          "%d values do not fit %d slots; raise slots in the parameters"
              .formatted(real.length, parameters.slotCount()));
    }
    double largest = 0;
    for (int i = 0; i < real.length; i++) {
      double square = real[i] * real[i] + imaginary[i] * imaginary[i];
      if (!Double.isFinite(square)) {
        throw new IllegalArgumentException("slot %d is NaN, infinite or past 2^511".formatted(i));
      }
      largest = Math.max(largest, square);
    }
    this.parameters = parameters;
    this.real = real;
    this.imaginary = imaginary;
    this.magnitude = Math.sqrt(largest);
  }

  double magnitude() {
    return magnitude;
  }

  @Override
  protected Encoding encodeTerm(int level, double scale) {
    return new Encoding(
        parameters.encoder.get().encode(real, imaginary, scale, parameters.ring(level)),
        new NoiseEstimate(ROUNDING_BITS, Bits.of(magnitude) + Bits.of(scale)));
  }

  @Override
  protected Encoding encodeFactor(int level, double scale) {
    return encodeTerm(level, scale);
  }
}
