package org.polyring.schemes.integer;

import org.polyring.Poly;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.internal.Bits;

/** A message modulo t. */
final class IntegerPlaintext extends Plaintext {
  private final Encoders encoders;
  private final Poly message;

  IntegerPlaintext(IntegerParameters parameters, Poly message) {
    super(parameters);
    this.encoders = parameters.encoders.get();
    this.message = message;
  }

  /** The worst case of an error of 1/2 in each coefficient. */
  static NoiseEstimate rounding(int degree) {
    return new NoiseEstimate(-1, Bits.of(degree / 2.0));
  }

  @Override
  protected Encoding encodeTerm(int level, double scale) {
    return new Encoding(
        encoders.toPhase(message, level, scale), rounding(message.ring().degree()));
  }

  @Override
  protected Encoding encodeFactor(int level, double scale) {
    Poly factor = message.multiply((long) scale);
    return new Encoding(
        encoders.lift(factor, level),
        new NoiseEstimate(Double.NEGATIVE_INFINITY, encoders.peakBits(factor)));
  }
}
