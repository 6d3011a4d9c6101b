package org.polyring.schemes.ckks;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.polyring.Poly;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.plain.CkksCodec;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.rules.Slots;

/**
 * From a phase to its slots, unless they may be wrong. No message tells of the values or their error,
 * which depends on the secret. Immutable.
 */
final class Decoding {
  /** An error drowns a result if it is over this fraction of it, or of 1 for a small one. */
  private static final double DROWNING = 1.0 / 16;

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
        return first.unlessDrowned(shape.slots());
      }
    }
    return slots(shape, phase.apply(shape.level()));
  }

  /** The same from the whole phase, which it wipes. */
  double[][] slots(Shape shape, Poly phase) {
    Reading reading = read(shape, phase);
    rules.requireUnwrapped(shape, reading.norm);
    return reading.unlessDrowned(shape.slots());
  }

  /** Slots, and the root mean squares of their values and of their error, where that can be seen. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Reading(double[][] slots, double norm, double error) {
    double[][] unlessDrowned(Slots use) {
      use.stray().forEach(i -> slots[0][i] = slots[1][i] = 0);
      double largest = Arrays.stream(slots[0]).map(Math::abs).max().orElseThrow();
      if (error > DROWNING * Math.max(1, largest)) {
        throw new NoiseException(
            "the error has drowned the result",
            "raise scaleBits, or keep the steps between from being far smaller or larger than it");
      }
      return slots;
    }
  }

  private Reading read(Shape shape, Poly phase) {
    double[][] slots = codec.toSlots(phase, shape.scale());
    double norm = Math.hypot(rootMeanSquare(slots[0]), rootMeanSquare(slots[1]));
    double error = shape.contents().isReal() ? error(shape, phase, slots[1]) : 0;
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
