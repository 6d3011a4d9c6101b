package org.polyring.schemes.ckks;

import java.util.function.IntFunction;
import org.polyring.Poly;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.plain.CkksCodec;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Shape;

/** From a phase to its slots, unless they are seen to be wrong. Immutable. */
final class Decoding {
  /** Decryption first tries the few primes that hold the values with twice this much to spare. */
  private static final int SPARE_BITS = 18;

  private final CkksRules rules;
  private final CkksCodec codec;

  Decoding(CkksRules rules, CkksCodec codec) {
    this.rules = rules;
    this.codec = codec;
  }

  /** The real and the imaginary parts, given the phase modulo the primes up to any level. */
  double[][] slots(Shape shape, IntFunction<Poly> phase) {
    double wanted = Bits.of(shape.scale() * rules.ladder.magnitudeBound()) + 2 * SPARE_BITS;
    for (int level = 0; level < shape.level(); level++) {
      if (rules.chain.modulusBits(level) >= wanted) {
        double[][] slots = decode(phase.apply(level), shape);
        if (spareBits(slots, shape.withLevel(level)) > SPARE_BITS) {
          return slots;
        }
        break;
      }
    }
    return slots(shape, phase.apply(shape.level()));
  }

  /** The same from the whole phase, which it wipes. */
  double[][] slots(Shape shape, Poly phase) {
    double[][] slots = decode(phase, shape);
    if (!(spareBits(slots, shape) >= 1.5)) {
      throw new NoiseException(
          "the values have outgrown the modulus at level " + shape.level(),
          "raise magnitudeBound above " + rules.ladder.magnitudeBound());
    }
    return slots;
  }

  private double[][] decode(Poly phase, Shape shape) {
    double[][] slots = codec.toSlots(phase, shape.scale());
    phase.wipe();
    return slots;
  }

  /** How far the Euclidean norm of the phase, which is that of the slots, lies below the modulus. */
  private double spareBits(double[][] slots, Shape shape) {
    double squares = 0;
    for (int i = 0; i < slots[0].length; i++) {
      squares += slots[0][i] * slots[0][i] + slots[1][i] * slots[1][i];
    }
    double norm = Bits.of(squares / slots[0].length) / 2 + Bits.of(shape.scale());
    return rules.chain.modulusBits(shape.level()) - norm;
  }
}
