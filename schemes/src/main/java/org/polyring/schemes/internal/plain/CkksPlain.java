package org.polyring.schemes.internal.plain;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.polyring.Poly;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.Range;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.rules.Contents;
import org.polyring.schemes.internal.rules.Intervals;
import org.polyring.schemes.internal.rules.Operand;
import org.polyring.schemes.internal.rules.Slots;

/** Complex values, which are scaled and rounded when they are used. */
public final class CkksPlain extends Plain {
  private final CkksCodec codec;
  private final double[] real;

  /** Absent for real values. */
  private final double @Nullable [] imaginary;

  /** The largest real or imaginary part. */
  private final double largest;

  /** Takes over the arrays, whose values fill the first slots. */
  public static CkksPlain of(
      RlweParameters parameters, CkksCodec codec, double[] real, double @Nullable [] imaginary) {
    if (imaginary != null && real.length != imaginary.length) {
      throw new IllegalArgumentException("there are %d real parts, but %d imaginary parts"
          .formatted(real.length, imaginary.length));
    }
    return new CkksPlain(
        parameters, codec, real, imaginary, firstSlots(real.length, codec.rules), null);
  }

  /** c in the used slots, and zero in the others. */
  public static CkksPlain mask(RlweParameters parameters, CkksCodec codec, double c, Slots slots) {
    double[] real = new double[parameters.slotCount()];
    slots.used().stream().forEach(slot -> real[slot] = c);
    return new CkksPlain(parameters, codec, real, null, slots.cleaned(), null);
  }

  private CkksPlain(
      RlweParameters parameters,
      CkksCodec codec,
      double[] real,
      double @Nullable [] imaginary,
      Slots slots,
      @Nullable Range declared) {
    super(parameters, slots, declared);
    this.codec = codec;
    this.real = real;
    this.imaginary = imaginary;
    largest = Math.max(largest(real), imaginary == null ? 0 : largest(imaginary));
  }

  private static double largest(double[] parts) {
    double largest = 0;
    for (int i = 0; i < parts.length; i++) {
      if (!Double.isFinite(parts[i] * parts[i])) {
        throw new IllegalArgumentException("slot %d is NaN, infinite or past 2^511".formatted(i));
      }
      largest = Math.max(largest, Math.abs(parts[i]));
    }
    return largest;
  }

  @Override
  public Plaintext inputRange(double low, double high) {
    var declared =
        new CkksPlain(parameters(), codec, real, imaginary, slots, Intervals.declared(low, high));
    declared.asInput();
    return declared;
  }

  /** A copy of all the slots. */
  public Complexes values() {
    int count = parameters().slotCount();
    return new Complexes(
        Arrays.copyOf(real, count),
        imaginary == null ? new double[count] : Arrays.copyOf(imaginary, count));
  }

  @Override
  public Contents asInput() {
    Range range = declared == null ? codec.rules.inputRange() : declared;
    for (int i = 0; i < real.length; i++) {
      if (!range.contains(real[i])
          || (imaginary != null && Math.abs(imaginary[i]) > range.magnitude())) {
        throw outside(
            i,
            range,
            "widen inputRange(low, high), which is ±magnitudeBound unless you declare it");
      }
    }
    return contents(range);
  }

  private Contents contents(Range range) {
    return new Contents(range, imaginary == null ? 0 : range.magnitude(), false, slots);
  }

  @Override
  public Operand asTerm(double scale) {
    Contents contents = contents(operandRange(largest));
    return new Operand(scale, codec.rules.messageNoise(scale, contents), contents);
  }

  @Override
  public Operand asFactor(double scale) {
    return asTerm(scale);
  }

  @Override
  public Poly encodeTerm(int level, double scale) {
    return codec.toPhase(
        real, imaginary == null ? new double[real.length] : imaginary, level, scale);
  }

  @Override
  Poly encodeFactor(int level, double scale) {
    return encodeTerm(level, scale);
  }
}
