package org.polyring.schemes.internal.plain;

import org.jspecify.annotations.Nullable;
import org.polyring.Poly;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.Range;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Latest;
import org.polyring.schemes.internal.rules.Advice;
import org.polyring.schemes.internal.rules.Contents;
import org.polyring.schemes.internal.rules.Integers;
import org.polyring.schemes.internal.rules.Intervals;
import org.polyring.schemes.internal.rules.Operand;
import org.polyring.schemes.internal.rules.Slots;

/** A message of BGV or BFV. */
public final class IntegerPlain extends Plain {
  private final IntegerCodec codec;

  /** As they were given, and not yet modulo t. */
  private final long[] values;

  private final Poly message;
  private final Latest<Double, Operand> factors = new Latest<>();

  /** Takes over values for the first slots. */
  public static IntegerPlain ofSlots(RlweParameters parameters, IntegerCodec codec, long[] values) {
    Slots slots = firstSlots(values.length, codec.rules);
    return new IntegerPlain(parameters, codec, values, codec.fromSlots(values), slots, null);
  }

  /** Takes over the coefficients of a polynomial. */
  public static IntegerPlain ofCoefficients(
      RlweParameters parameters, IntegerCodec codec, long[] values) {
    codec.rules.requireModular("a message of coefficients");
    if (values.length > parameters.degree()) {
      throw new IllegalArgumentException(
          "%d coefficients do not fit degree %d".formatted(values.length, parameters.degree()));
    }
    Slots slots = Slots.all(parameters.slotCount());
    return new IntegerPlain(parameters, codec, values, codec.ring.fromLongs(values), slots, null);
  }

  /** c in the used slots, and zero in the others. */
  public static IntegerPlain mask(
      RlweParameters parameters, IntegerCodec codec, long c, Slots slots) {
    long[] values = new long[parameters.slotCount()];
    slots.used().stream().forEach(slot -> values[slot] = c);
    return new IntegerPlain(
        parameters, codec, values, codec.fromSlots(values), slots.cleaned(), null);
  }

  private IntegerPlain(
      RlweParameters parameters,
      IntegerCodec codec,
      long[] values,
      Poly message,
      Slots slots,
      @Nullable Range declared) {
    super(parameters, slots, declared);
    this.codec = codec;
    this.values = values;
    this.message = message;
  }

  @Override
  public Plaintext inputRange(double low, double high) {
    var declared = new IntegerPlain(
        parameters(), codec, values, message, slots, Intervals.declared(low, high));
    declared.asInput();
    return declared;
  }

  /** The message, which the caller must not write. */
  public Poly message() {
    return message;
  }

  @Override
  public Contents asInput() {
    Integers integers = codec.rules.integers;
    Range range = declared == null ? integers.inputRange() : declared;
    for (int i = 0; i < values.length; i++) {
      if (integers.modular() && (values[i] >= integers.t() || values[i] <= -integers.t())) {
        throw outside(
            i,
            Integers.residues(integers.t()),
            "raise plaintextModulus, or if you mean its residue, take Math.floorMod of it first");
      }
      if (!range.contains((double) values[i])) {
        throw outside(
            i,
            range,
            "widen it with inputRange(low, high) on the "
                + (codec.rules.advice == Advice.SEAL ? "plaintext" : "builder"));
      }
    }
    return Contents.real(range, slots);
  }

  /** Whole numbers from -1 to 1 look alike. */
  private Contents asOperand() {
    double largest = 1;
    for (long value : values) {
      largest = Math.max(largest, Math.abs((double) value));
    }
    return Contents.real(operandRange(largest), slots);
  }

  @Override
  public Operand asTerm(double scale) {
    Contents contents = asOperand();
    return new Operand(scale, codec.rules.messageNoise(scale, contents), contents);
  }

  @Override
  public Operand asFactor(double scale) {
    return factors.get(scale, () -> {
      double peak = Math.max(0, Math.ceil(codec.peakBits(message.multiply((long) scale))));
      return new Operand(scale, new NoiseEstimate(Double.NEGATIVE_INFINITY, peak), asOperand());
    });
  }

  @Override
  public Poly encodeTerm(int level, double scale) {
    return codec.toPhase(message, level, scale);
  }

  @Override
  Poly encodeFactor(int level, double scale) {
    return codec.lift(message.multiply((long) scale), level);
  }
}
