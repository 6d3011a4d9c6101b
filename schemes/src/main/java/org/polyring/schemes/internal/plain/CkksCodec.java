package org.polyring.schemes.internal.plain;

import org.polyring.Poly;
import org.polyring.encoding.CkksEncoder;
import org.polyring.internal.Lazy;
import org.polyring.schemes.internal.rules.CkksRules;

/** The maps between complex slots and polynomials. Thread-safe. */
public final class CkksCodec {
  final CkksRules rules;
  private final Lazy<CkksEncoder> encoder;

  public CkksCodec(CkksRules rules) {
    this.rules = rules;
    encoder = new Lazy<>(() -> CkksEncoder.of(rules.chain.rotations(), rules.slotCount()));
  }

  Poly toPhase(double[] real, double[] imaginary, int level, double scale) {
    return encoder.get().encode(real, imaginary, scale, rules.chain.ring(level));
  }

  /** The real and the imaginary parts of the slots. */
  public double[][] toSlots(Poly phase, double scale) {
    double[][] slots = new double[2][rules.slotCount()];
    encoder.get().decode(phase, scale, slots[0], slots[1]);
    return slots;
  }
}
