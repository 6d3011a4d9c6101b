package org.polyring.circuits.internal.lower;

import org.polyring.schemes.ckks.SlotNoise;

/** All that the steps of one program are made with. */
public record Toolkit(
    Emitter out, Framing framing, Algebra algebra, Comparisons comparisons, Extremes extremes) {
  /** For ciphertexts of so many slots and this noise, and signs with stages up to a degree. */
  public static Toolkit of(int slots, SlotNoise noise, int signDegree) {
    var out = new Emitter(slots, noise);
    var framing = new Framing(out);
    var algebra = new Algebra(out, framing);
    var comparisons = new Comparisons(out, framing, new Signs(noise, signDegree));
    return new Toolkit(
        out, framing, algebra, comparisons, new Extremes(out, framing, algebra, comparisons));
  }
}
