package org.polyring.rns;

import java.math.BigInteger;
import org.polyring.Ring;
import org.polyring.internal.Text;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.plan.Words;

/** What a key and a plan must agree on: Q, P, the groups of limbs, and BGV's t, or else 1. */
final class KeyShape {
  final Ring ring;
  final int specialLimbs;
  final int limbsPerDigit;
  final BigInteger t;
  private final Basis basis;

  /** Takes the ring modulo QP. */
  KeyShape(Ring ring, int specialLimbs, int limbsPerDigit, BigInteger t) {
    Bases.requireNtt(ring);
    if (specialLimbs < 1
        || specialLimbs >= ring.limbCount()
        || limbsPerDigit < 1
        || t.signum() <= 0) {
      throw new IllegalArgumentException(
          "no plan has %d special limbs of %d, %d limbs per digit, and t = %s"
              .formatted(specialLimbs, ring.limbCount(), limbsPerDigit, Text.brief(t)));
    }
    this.ring = ring;
    this.basis = Words.basis(ring);
    this.specialLimbs = specialLimbs;
    this.limbsPerDigit = limbsPerDigit;
    this.t = t;
  }

  int limbs() {
    return basis.size() - specialLimbs;
  }

  int digitCount() {
    return (limbs() - 1) / limbsPerDigit + 1;
  }

  /** Refuses a shape that is not this one at the same level or a lower one. Allocates nothing. */
  void requireServes(KeyShape lower, String name, String lowerName) {
    boolean serves = specialLimbs == lower.specialLimbs
        && limbsPerDigit == lower.limbsPerDigit
        && limbs() >= lower.limbs()
        && t.equals(lower.t);
    for (int j = 0; serves && j < lower.basis.size(); j++) {
      serves =
          lower.basis.limb(j) == basis.limb(j < lower.limbs() ? j : j + limbs() - lower.limbs());
    }
    if (!serves) {
      throw new IllegalArgumentException(
          "%s is for %s, but %s is for %s; make the key with this plan, at a level that is high enough"
              .formatted(name, this, lowerName, lower));
    }
  }

  @Override
  public String toString() {
    return "%d + %d limbs, %d per digit%s, in %s with roots [%s]"
        .formatted(
            limbs(),
            specialLimbs,
            limbsPerDigit,
            t.equals(BigInteger.ONE) ? "" : ", t = " + Text.brief(t),
            ring,
            Text.brief(basis.roots(), String::valueOf));
  }
}
