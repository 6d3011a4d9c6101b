package org.polyring.schemes.ckks;

import java.util.function.IntFunction;
import org.polyring.Poly;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.plain.CkksCodec;
import org.polyring.schemes.internal.rules.CkksRules;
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
    double largest = 0;
    for (int i = 0; i < real.length; i++) {
      largest = Math.max(largest, Math.abs(real[i]));
      largest = Math.max(largest, shape.contents().isReal() ? 0 : Math.abs(imaginary[i]));
    }
    rules.drowning.requireUndrowned(shape, reading.error, largest);
    return reading.slots;
  }

  private Reading read(Shape shape, Poly phase) {
    double[][] slots = codec.toSlots(phase, shape.scale());
    double norm = Math.hypot(rootMeanSquare(slots[0]), rootMeanSquare(slots[1]));
    double error = shape.contents().isReal()
        ? error(shape, phase, slots[1])
        : rules.drowning.unseenError(shape);
    phase.wipe();
    return new Reading(slots, norm, error);
  }

  /** The imaginary parts of real values hold nothing but error, and as much as the real parts do. */
  private double error(Shape shape, Poly phase, double[] imaginary) {
    boolean doubtful = rules.precisionBits(shape) < CkksRules.LEAST_PRECISION_BITS;
    if (imaginary.length >= LEAST_SAMPLE || !doubtful) {
      return rootMeanSquare(imaginary);
    }
    // A slot is the mean of its repetitions among all that the ring has.
    double[] all = codec.toAllSlots(phase, shape.scale())[1];
    return rootMeanSquare(all) * Math.sqrt((double) imaginary.length / all.length);
  }

  private static double rootMeanSquare(double[] values) {
    double squares = 0;
    for (double value : values) {
      squares += value * value;
    }
    return Math.sqrt(squares / values.length);
  }
}
