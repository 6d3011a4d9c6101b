package org.polyring.schemes.internal.plain;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.encoding.CkksEncoder;
import org.polyring.encoding.SlotEncoder;
import org.polyring.internal.Lazy;
import org.polyring.rns.BasisExtension;
import org.polyring.rns.ScaleAndRound;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.rules.IntegerRules;

/** The maps between slots, messages modulo t, and polynomials modulo Q. Thread-safe. */
public final class IntegerCodec {
  private record Maps(ScaleAndRound up, ScaleAndRound down, BasisExtension lift) {}

  /** The ring of messages. */
  public final Ring ring;

  final IntegerRules rules;

  /** Absent if there is one slot, which is then the constant coefficient. */
  private final @Nullable SlotEncoder slots;

  private final Lazy<CkksEncoder> embedding;
  private final Map<Integer, Maps> maps = new ConcurrentHashMap<>();

  public IntegerCodec(IntegerRules rules) {
    this.rules = rules;
    ring = Ring.negacyclic(rules.chain.degree(), rules.t.value());
    slots = rules.slotCount() > 1 ? SlotEncoder.of(ring, rules.chain.rotations()) : null;
    embedding = new Lazy<>(() -> CkksEncoder.of(rules.chain.degree()));
  }

  Poly fromSlots(long[] values) {
    return slots == null ? ring.fromLongs(values) : slots.encode(values);
  }

  /** Residues in [0, t), or signed integers unless the user has named t. */
  public long[] toSlots(Poly message) {
    long[] values = slots == null ? new long[] {message.array(0)[0]} : slots.decode(message);
    if (!rules.integers.modular()) {
      Arrays.setAll(values, i -> rules.t.center(values[i]));
    }
    return values;
  }

  /** The noiseless phase of a message. Rounding Q·m/t, and not Q/t, keeps its error within 1/2. */
  Poly toPhase(Poly message, int level, double scale) {
    Poly scaled = message.multiply(rules.phaseFactor(level, scale));
    Poly phase = maps(level).up.apply(scaled);
    scaled.wipe();
    return phase;
  }

  public Poly fromPhase(Poly phase, int level, double scale) {
    BigInteger inverse = rules.phaseFactor(level, scale).modInverse(ring.modulus());
    Poly message = maps(level).down.apply(phase);
    return message.multiply(inverse, message);
  }

  /** The message with centred coefficients, modulo Q. */
  Poly lift(Poly message, int level) {
    return maps(level).lift.apply(message);
  }

  /** The largest value in the canonical embedding of a centred message. */
  double peakBits(Poly message) {
    double[][] values = new double[2][ring.degree() / 2];
    embedding.get().decode(message, 1, values[0], values[1]);
    double largest = 0;
    for (int i = 0; i < values[0].length; i++) {
      largest = Math.max(largest, values[0][i] * values[0][i] + values[1][i] * values[1][i]);
    }
    return Bits.of(largest) / 2;
  }

  private Maps maps(int level) {
    return maps.computeIfAbsent(level, l -> {
      Ring q = rules.chain.ring(l);
      return new Maps(
          ScaleAndRound.of(ring, q), ScaleAndRound.of(q, ring), BasisExtension.of(ring, q));
    });
  }
}
