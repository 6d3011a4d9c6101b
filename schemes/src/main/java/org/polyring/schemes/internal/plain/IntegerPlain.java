package org.polyring.schemes.internal.plain;

import org.polyring.Poly;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Latest;
import org.polyring.schemes.internal.rules.Operand;

/** A message modulo t. */
public final class IntegerPlain extends Plain {
  private final IntegerCodec codec;
  private final Poly message;
  private final Latest<Double, Operand> factors = new Latest<>();

  public IntegerPlain(RlweParameters parameters, IntegerCodec codec, Poly message) {
    super(parameters);
    this.codec = codec;
    this.message = message;
  }

  /** The message, which the caller must not write. */
  public Poly message() {
    return message;
  }

  @Override
  public Operand asTerm(double scale) {
    return new Operand(scale, codec.rules.messageNoise(scale));
  }

  @Override
  public Operand asFactor(double scale) {
    return factors.get(scale, () -> {
      double peak = codec.peakBits(message.multiply((long) scale));
      return new Operand(scale, new NoiseEstimate(Double.NEGATIVE_INFINITY, peak));
    });
  }

  /** Any residue is an input. */
  @Override
  public void requireInput() {}

  @Override
  public Poly encodeTerm(int level, double scale) {
    return codec.toPhase(message, level, scale);
  }

  @Override
  Poly encodeFactor(int level, double scale) {
    return codec.lift(message.multiply((long) scale), level);
  }
}
