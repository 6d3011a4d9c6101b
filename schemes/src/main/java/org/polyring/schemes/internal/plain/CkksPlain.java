package org.polyring.schemes.internal.plain;

import java.util.Arrays;
import org.polyring.Poly;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Operand;

/** Complex values, which are scaled and rounded when they are used. */
public final class CkksPlain extends Plain {
  private final CkksCodec codec;
  private final double[] real;
  private final double[] imaginary;
  private final double magnitude;

  /** Takes over the arrays. */
  public CkksPlain(RlweParameters parameters, CkksCodec codec, double[] real, double[] imaginary) {
    super(parameters);
    if (real.length != imaginary.length) {
      throw new IllegalArgumentException("there are %d real parts, but %d imaginary parts"
          .formatted(real.length, imaginary.length));
    }
    requireSlots(real.length, parameters.slotCount());
    double largest = 0;
    for (int i = 0; i < real.length; i++) {
      double square = real[i] * real[i] + imaginary[i] * imaginary[i];
      if (!Double.isFinite(square)) {
        throw new IllegalArgumentException("slot %d is NaN, infinite or past 2^511".formatted(i));
      }
      largest = Math.max(largest, square);
    }
    this.codec = codec;
    this.real = real;
    this.imaginary = imaginary;
    this.magnitude = Math.sqrt(largest);
  }

  /** A copy of all the slots. */
  public Complexes slots() {
    int count = parameters().slotCount();
    return new Complexes(Arrays.copyOf(real, count), Arrays.copyOf(imaginary, count));
  }

  @Override
  public Operand asTerm(double scale) {
    double peak = Bits.of(magnitude) + Bits.of(scale);
    return new Operand(scale, new NoiseEstimate(CkksRules.ROUNDING_BITS, peak));
  }

  @Override
  public Operand asFactor(double scale) {
    return asTerm(scale);
  }

  @Override
  public void requireInput() {
    codec.rules.requireMagnitude(magnitude);
  }

  @Override
  public Poly encodeTerm(int level, double scale) {
    return codec.toPhase(real, imaginary, level, scale);
  }

  @Override
  Poly encodeFactor(int level, double scale) {
    return encodeTerm(level, scale);
  }
}
