package org.polyring.schemes.ckks;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.polyring.Poly;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.plain.CkksCodec;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Drowning;
import org.polyring.schemes.internal.rules.Shape;

/**
 * From a phase to its slots, unless they may be wrong. No message tells of the values or their error,
 * which depends on the secret. Immutable.
 */
final class Decoding {
  /** Fewer slots are too small a sample of the error. */
  private static final int LEAST_SAMPLE = 32;

  private final CkksRules rules;
  private final CkksCodec codec;

  Decoding(CkksRules rules, CkksCodec codec) {
    this.rules = rules;
    this.codec = codec;
  }

  /** The real and the imaginary parts, given the phase modulo the primes up to any level. */
  double[][] slots(Shape shape, IntFunction<Poly> phase) {
    // The few primes that hold the magnitude bound with bits to spare are tried first.
    double wanted = Bits.of(shape.scale() * rules.ladder.magnitudeBound()) + CkksRules.SPARE_BITS;
    int level = 0;
    while (level < shape.level() && rules.chain.modulusBits(level) <= wanted) {
      level++;
    }
    if (level < shape.level()) {
      Reading first = read(shape, phase.apply(level));
      if (rules.spareBits(shape.withLevel(level), first.norm) > CkksRules.SPARE_BITS) {
        return unlessDrowned(shape, first);
      }
    }
    return slots(shape, phase.apply(shape.level()));
  }

  /** The same from the whole phase, which it wipes. */
  double[][] slots(Shape shape, Poly phase) {
    Reading reading = read(shape, phase);
    rules.requireUnwrapped(shape, reading.norm);
    return unlessDrowned(shape, reading);
  }

  /** Slots, and the root mean squares of their values and of their error. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Reading(double[][] slots, double norm, double error) {}

  private double[][] unlessDrowned(Shape shape, Reading reading) {
    double[] real = reading.slots[0], imaginary = reading.slots[1];
    shape.slots().stray().forEach(i -> real[i] = imaginary[i] = 0);
    // The search for the largest value is spared where not even the smallest could drown.
    if (Drowning.mayDrown(reading.error)) {
      double largest = Math.max(largest(real), shape.contents().isReal() ? 0 : largest(imaginary));
      rules.drowning.requireUndrowned(shape, reading.error, largest);
    }
    return reading.slots;
  }

  private Reading read(Shape shape, Poly phase) {
    double[][] slots = codec.toSlots(phase, shape.scale());
    double[] real = slots[0], imaginary = slots[1];
    double realSquares = 0, imaginarySquares = 0;
    for (int i = 0; i < real.length; i++) {
      realSquares += real[i] * real[i];
      imaginarySquares += imaginary[i] * imaginary[i];
    }
    double error = shape.contents().isReal()
        ? rules.drowning.seenError(shape, error(shape, phase, imaginarySquares))
        : rules.drowning.unseenError(shape);
    phase.wipe();
    return new Reading(slots, Math.sqrt((realSquares + imaginarySquares) / real.length), error);
  }

  /** The imaginary parts of real values hold nothing but error. */
  private double error(Shape shape, Poly phase, double imaginarySquares) {
    int slots = rules.slotCount();
    if (slots >= LEAST_SAMPLE || rules.precisionBits(shape) >= CkksRules.LEAST_PRECISION_BITS) {
      return Math.sqrt(imaginarySquares / slots);
    }
    // A slot is the mean of its repetitions among all that the ring has.
    double[] all = codec.toAllSlots(phase, shape.scale())[1];
    return Math.sqrt(Arrays.stream(all).map(part -> part * part).sum() * slots) / all.length;
  }

  private static double largest(double[] values) {
    return Arrays.stream(values).map(Math::abs).max().orElseThrow();
  }
}
