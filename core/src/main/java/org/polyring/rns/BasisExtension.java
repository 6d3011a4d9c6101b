package org.polyring.rns;

import org.polyring.NttPoly;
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
public final class BasisExtension extends Conversion {

  private BasisExtension(Ring from, Ring to, Method method) {
    super(from, to, method);
  }

  /** Plans the extension between two rings of one degree. */
  public static BasisExtension of(Ring from, Ring to) {
    Bases.requireSameDegree(from, to);
    Method method = Bases.haveWordLimbs(from, to)
        ? onRows(
            CenteredLift.of(Words.basis(from), Words.basis(to), Words.workers(from, to))::apply)
        : onIntegers(x -> x);
    return new BasisExtension(from, to, method);
  }

  /** Returns {@code x}, with its coefficients centred, in the output ring, which has an NTT form. */
  public NttPoly apply(NttPoly x) {
    return apply(x, to.zeroNtt());
  }

  /** Writes {@link #apply(NttPoly)} into {@code out} and returns that. It costs a transform per limb of both. */
  public NttPoly apply(NttPoly x, NttPoly out) {
    return convert(x, out);
  }
}
