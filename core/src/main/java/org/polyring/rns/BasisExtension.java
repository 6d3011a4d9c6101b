package org.polyring.rns;

import org.jspecify.annotations.Nullable;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Internals;

/**
 * Lifts each coefficient to its centred representative and reduces that into another ring. Exact
 * for every input.
 *
 * <p>The two moduli may share factors, and either may be the larger. So this plan also lifts a
 * plaintext for a product with a ciphertext, reduces a BGV phase modulo t, and raises a CKKS
 * ciphertext for bootstrapping.
 *
 * <p>From L limbs to K, a coefficient costs about L^2/2 + L*K modular products. A modulus of 64
 * bits or more that is not split into limbs goes through {@code BigInteger}, which allocates and
 * takes variable time.
 *
 * <p>Immutable and thread-safe.
 */
public final class BasisExtension {
  private final Ring from;
  private final Ring to;
  private final @Nullable CenteredLift lift;

  private BasisExtension(Ring from, Ring to) {
    this.from = from;
    this.to = to;
    this.lift =
        Bases.hasWordLimbs(from) && Bases.hasWordLimbs(to) ? CenteredLift.of(from, to) : null;
  }

  /** Plans the extension between two rings of one degree. */
  public static BasisExtension of(Ring from, Ring to) {
    Bases.requireSameDegree(from, to);
    return new BasisExtension(from, to);
  }

  /** The ring of the results. */
  public Ring outputRing() {
    return to;
  }

  /** Returns {@code x}, centred, in the output ring. */
  public Poly apply(Poly x) {
    return apply(x, to.zero());
  }

  /** Writes {@code x}, centred, into {@code out} and returns that. */
  public Poly apply(Poly x, Poly out) {
    Internals.requireRing(from, x.ring(), "x");
    Internals.requireRing(to, out.ring(), "out");
    if (lift == null) {
      to.fromBigIntegers(x.toCenteredBigIntegers()).copyTo(out);
    } else {
      lift.apply(Internals.limbs(x), Internals.limbs(out));
    }
    return out;
  }
}
