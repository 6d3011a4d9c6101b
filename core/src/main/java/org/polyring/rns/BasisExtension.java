package org.polyring.rns;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.plan.Operands;
import org.polyring.internal.plan.Words;
import org.polyring.ntt.internal.Scratch;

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
    this.lift = Bases.hasWordLimbs(from) && Bases.hasWordLimbs(to)
        ? CenteredLift.of(Words.basis(from), Words.basis(to), Words.workers(from, to))
        : null;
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
    if (lift == null) {
      from.require(x.ring(), "x");
      to.require(out.ring(), "out");
      return to.fromBigIntegers(x.toCenteredBigIntegers()).copyTo(out);
    }
    try (Scratch scratch = Scratch.open()) {
      lift.apply(
          Operands.rows(x, from, "x", scratch),
          Form.COEFFICIENTS,
          Operands.rows(out, to, "out", scratch));
    }
    return out;
  }

  /** Returns {@code x}, with its coefficients centred, in the output ring, which has an NTT form. */
  public NttPoly apply(NttPoly x) {
    return apply(x, to.zeroNtt());
  }

  /** Writes {@link #apply(NttPoly)} into {@code out} and returns that. It costs a transform per limb of both. */
  public NttPoly apply(NttPoly x, NttPoly out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] rows = Operands.rows(x, from, "x", scratch),
          result = Operands.rows(out, to, "out", scratch);
      Objects.requireNonNull(lift).apply(rows, Form.EVALUATIONS, result);
    }
    return out;
  }
}
