package org.polyring.schemes.internal.circuit;

import java.util.List;
import org.polyring.NttPoly;

/** The parts of a CKKS ciphertext: b + a*s encodes the slots times the scale. */
public record Scaled(NttPoly b, NttPoly a, double scale) {
  public Scaled(List<NttPoly> parts, double scale) {
    this(parts.get(0), parts.get(1), scale);
  }

  public List<NttPoly> parts() {
    return List.of(b, a);
  }

  public int limbs() {
    return b.ring().limbCount();
  }

  /** A view of the first limbs. */
  public Scaled limbs(int count) {
    return count == limbs() ? this : new Scaled(b.limbs(0, count), a.limbs(0, count), scale);
  }

  /** The same parts, read as the slots divided by {@code divisor}. It costs no level. */
  public Scaled over(double divisor) {
    return new Scaled(b, a, scale * divisor);
  }
}
