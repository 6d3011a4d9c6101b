package org.polyring.rns;

import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.plan.Words;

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
  private final Conversion conversion;

  private BasisExtension(Conversion conversion) {
    this.conversion = conversion;
  }

  /** Plans the extension between two rings of one degree. */
  public static BasisExtension of(Ring from, Ring to) {
    Bases.requireSameDegree(from, to);
    if (!Bases.haveWordLimbs(from, to)) {
      return new BasisExtension(Conversion.onIntegers(from, to, x -> x));
    }
    var lift = CenteredLift.of(Words.basis(from), Words.basis(to), Words.workers(from, to));
    return new BasisExtension(Conversion.onRows(from, to, lift::apply));
  }

  /** The ring of the results. */
  public Ring outputRing() {
    return conversion.to();
  }

  /** Returns {@code x}, centred, in the output ring. */
  public Poly apply(Poly x) {
    return apply(x, outputRing().zero());
  }

  /** Writes {@code x}, centred, into {@code out} and returns that. */
  public Poly apply(Poly x, Poly out) {
    return conversion.apply(x, out);
  }

  /** Returns {@code x}, with its coefficients centred, in the output ring, which has an NTT form. */
  public NttPoly apply(NttPoly x) {
    return apply(x, outputRing().zeroNtt());
  }

  /** Writes {@link #apply(NttPoly)} into {@code out} and returns that. It costs a transform per limb of both. */
  public NttPoly apply(NttPoly x, NttPoly out) {
    return conversion.apply(x, out);
  }
}
