package org.polyring.rns;

import java.math.BigInteger;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Text;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.modular.Divisor;
import org.polyring.internal.plan.Words;

/**
 * Divides by the product P of a ring's last limbs, and drops them: CKKS's rescale, BFV's and BGV's
 * modulus switch, and the ModDown of key switching.
 *
 * <p>A coefficient x becomes exactly round(x/P), rounded once however many limbs go. In NTT form a
 * call costs one transform per limb of the input; in coefficient form, none. To rescale in place,
 * pass a view of the input's first limbs as {@code out}.
 *
 * <p>Immutable and thread-safe.
 */
public final class Rescale {
  final Division division;
  private final Conversion conversion;
  private final BigInteger t;
  private final BigInteger correctionFactor;

  private Rescale(Ring ring, Ring kept, BigInteger t, BigInteger correctionFactor) {
    Basis dropped = Words.basis(ring.limbs(kept.limbCount(), ring.limbCount()));
    this.division =
        new Division(dropped, Words.basis(kept), BigInteger.ONE, t, Words.workers(ring));
    this.conversion = Conversion.onRows(ring, kept, division::apply);
    this.t = t;
    this.correctionFactor = correctionFactor;
  }

  /** Plans to drop the last {@code limbs} limbs of {@code ring}, leaving at least one. */
  public static Rescale of(Ring ring, int limbs) {
    Bases.requireFinite(ring);
    int count = ring.limbCount();
    if (limbs < 1 || limbs >= count) {
      throw new IllegalArgumentException(
          "cannot drop %d of the %d limbs of %s: at least one must go and one must stay"
              .formatted(limbs, count, ring));
    }
    return new Rescale(ring, ring.limbs(0, count - limbs), BigInteger.ONE, BigInteger.ONE);
  }

  /**
   * BGV's variant of this plan. It takes x to (x - r)/P, where r is the multiple of t nearest to
   * zero that makes the division exact. Modulo t, the result is x times {@link
   * #correctionFactor()}; it lies within t/2 of x/P.
   *
   * @param plaintextRing the ring modulo t, which must be coprime to P
   */
  public Rescale preserving(Ring plaintextRing) {
    Bases.requireSameDegree(conversion.from(), plaintextRing);
    BigInteger t = plaintextRing.modulus();
    if (!Divisor.isUnit(t, divisor())) {
      throw new IllegalArgumentException(
          "the plaintext modulus %s must be coprime to the dropped limbs, whose product is %s"
              .formatted(Text.brief(t), Text.brief(divisor())));
    }
    return new Rescale(conversion.from(), outputRing(), t, divisor().modInverse(t));
  }

  /** P, the product of the dropped limbs. */
  public BigInteger divisor() {
    return division.divisor.modulus();
  }

  /** The t of a plan made by {@link #preserving}, and otherwise 1. */
  public BigInteger plaintextModulus() {
    return t;
  }

  /** The inverse of P modulo t for a plan made by {@link #preserving}, and otherwise 1. */
  public BigInteger correctionFactor() {
    return correctionFactor;
  }

  /** The ring of the results: the limbs that stay. */
  public Ring outputRing() {
    return conversion.to();
  }

  /** Returns x/P, rounded, in the output ring. */
  public Poly apply(Poly x) {
    return apply(x, outputRing().zero());
  }

  /** Writes x/P, rounded, into {@code out} and returns that. */
  public Poly apply(Poly x, Poly out) {
    return conversion.apply(x, out);
  }

  /** Returns x/P, with its coefficients rounded, in the output ring. */
  public NttPoly apply(NttPoly x) {
    return apply(x, outputRing().zeroNtt());
  }

  /** Writes x/P, with its coefficients rounded, into {@code out} and returns that. */
  public NttPoly apply(NttPoly x, NttPoly out) {
    return conversion.apply(x, out);
  }
}
