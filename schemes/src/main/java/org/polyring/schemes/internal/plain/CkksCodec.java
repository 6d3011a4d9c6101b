package org.polyring.schemes.internal.plain;

import org.polyring.Poly;
import org.polyring.encoding.CkksEncoder;
import org.polyring.internal.Lazy;
import org.polyring.schemes.internal.rules.CkksRules;

/** The maps between complex slots and polynomials. Thread-safe. */
public final class CkksCodec {
  final CkksRules rules;
  private final Lazy<CkksEncoder> encoder;
  private final Lazy<CkksEncoder> fullEncoder;

  public CkksCodec(CkksRules rules) {
    this.rules = rules;
    encoder = new Lazy<>(() -> CkksEncoder.of(rules.chain.rotations(), rules.slotCount()));
    fullEncoder = new Lazy<>(() -> CkksEncoder.of(rules.chain.degree()));
  }

  Poly toPhase(double[] real, double[] imaginary, int level, double scale) {
    return encoder.get().encode(real, imaginary, scale, rules.chain.ring(level));
  }

  /** The real and the imaginary parts of the slots. */
  public double[][] toSlots(Poly phase, double scale) {
    return decode(encoder.get(), rules.slotCount(), phase, scale);
  }

  /** The same for all N/2 slots of the ring, among which fewer repeat. */
  public double[][] toAllSlots(Poly phase, double scale) {
    return decode(fullEncoder.get(), rules.chain.degree() / 2, phase, scale);
  }

  private static double[][] decode(CkksEncoder encoder, int count, Poly phase, double scale) {
    double[][] slots = new double[2][count];
    encoder.decode(phase, scale, slots[0], slots[1]);
    return slots;
  }
}
