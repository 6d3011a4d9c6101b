package org.polyring.schemes.integer;

import java.math.BigInteger;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.encoding.CkksEncoder;
import org.polyring.encoding.SlotEncoder;
import org.polyring.rns.BasisExtension;
import org.polyring.rns.ScaleAndRound;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Memo;

/** The maps between slots, messages modulo t, and polynomials modulo Q. Thread-safe. */
final class Encoders {
  private record Maps(ScaleAndRound up, ScaleAndRound down, BasisExtension lift) {}

  final Ring ring;
  private final IntegerParameters parameters;

  /** Absent if there is one slot, which is then the constant coefficient. */
  private final @Nullable SlotEncoder slots;

  private final Memo<CkksEncoder> embedding;
  private final Map<Integer, Maps> maps = new ConcurrentHashMap<>();

  Encoders(IntegerParameters parameters) {
    this.parameters = parameters;
    ring = Ring.negacyclic(parameters.degree(), parameters.plaintextModulus());
    slots = parameters.slotCount() > 1 ? SlotEncoder.of(ring, parameters.rotations()) : null;
    embedding = new Memo<>(() -> CkksEncoder.of(parameters.degree()));
  }

  Poly fromSlots(long[] values) {
    if (values.length > parameters.slotCount()) {
      throw new IllegalArgumentException(
          "%d values do not fit %d slots; raise slots in the parameters"
              .formatted(values.length, parameters.slotCount()));
    }
    return slots == null ? ring.fromLongs(values) : slots.encode(values);
  }

  long[] toSlots(Poly message) {
    return slots == null ? new long[] {message.array(0)[0]} : slots.decode(message);
  }

  /** The noiseless phase of a message. Rounding Q·m/t, and not Q/t, keeps its error within 1/2. */
  Poly toPhase(Poly message, int level, double scale) {
    Poly scaled = message.multiply(parameters.phaseFactor(level, scale));
    Poly phase = maps(level).up.apply(scaled);
    scaled.wipe();
    return phase;
  }

  Poly fromPhase(Poly phase, int level, double scale) {
    BigInteger inverse = parameters.phaseFactor(level, scale).modInverse(ring.modulus());
    Poly message = maps(level).down.apply(phase);
    return message.multiply(inverse, message);
  }

  /** The message with centred coefficients, modulo Q. */
  Poly lift(Poly message, int level) {
    return maps(level).lift.apply(message);
  }

  /** The largest value in the canonical embedding of a centred message. */
  double peakBits(Poly message) {
    double[][] values = new double[2][parameters.degree() / 2];
    embedding.get().decode(message, 1, values[0], values[1]);
    double largest = 0;
    for (int i = 0; i < values[0].length; i++) {
      largest = Math.max(largest, values[0][i] * values[0][i] + values[1][i] * values[1][i]);
    }
    return Bits.of(largest) / 2;
  }

  private Maps maps(int level) {
    return maps.computeIfAbsent(level, l -> {
      Ring q = parameters.ring(l);
      return new Maps(
          ScaleAndRound.of(ring, q), ScaleAndRound.of(q, ring), BasisExtension.of(ring, q));
    });
  }
}
