package org.polyring.rns;

import java.math.BigInteger;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Workers;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.modular.Divisor;
import org.polyring.internal.plan.Words;
import org.polyring.ntt.internal.Scratch;
import org.polyring.rns.Conversion.OnRows;

/**
 * Takes each coefficient x modulo A to round(B*x/A) modulo B, exactly, for any two moduli.
 *
 * <p>BFV uses it in both directions: from t to Q it lifts a plaintext, and from Q to t it is the
 * rounding of decryption.
 *
 * <p>Between coprime moduli it costs about as much as a {@link BasisExtension}, and otherwise as
 * much as three. A modulus of 64 bits or more that is not split into limbs goes through {@code
 * BigInteger}, which allocates and takes variable time.
 *
 * <p>Immutable and thread-safe.
 */
public final class ScaleAndRound {
  private final Conversion conversion;

  private ScaleAndRound(Ring from, Ring to) {
    BigInteger a = from.modulus(), b = to.modulus(), half = a.shiftRight(1);
    conversion = Bases.haveWordLimbs(from, to)
        ? Conversion.onRows(
            from, to, scaling(Words.basis(from), Words.basis(to), Words.workers(from, to)))
        : Conversion.onIntegers(from, to, x -> x.mod(a).multiply(b).add(half).divide(a));
  }

  /** Plans the scaling between two rings of one degree, from modulus A to modulus B. */
  public static ScaleAndRound of(Ring from, Ring to) {
    Bases.requireSameDegree(from, to);
    return new ScaleAndRound(from, to);
  }

  /** The ring of the results. */
  public Ring outputRing() {
    return conversion.to();
  }

  /** Returns round(B*x/A) in the output ring. */
  public Poly apply(Poly x) {
    return apply(x, outputRing().zero());
  }

  /** Writes round(B*x/A) into {@code out} and returns that. */
  public Poly apply(Poly x, Poly out) {
    return conversion.apply(x, out);
  }

  private static OnRows scaling(Basis from, Basis to, Workers workers) {
    BigInteger a = from.modulus(), b = to.modulus();
    if (Divisor.isUnit(a, b)) {
      // round(B*x/A) is (B*x - [B*x])/A, and modulo B its first term vanishes.
      return new CenteredLift(from, b, to, a.modInverse(b).negate(), workers)::apply;
    }
    var scaling = new AuxiliaryScaling(from, b, a.shiftRight(1), to, workers);
    return (x, form, out) -> {
      try (Scratch scratch = Scratch.open()) {
        long[][] auxiliary = scratch.rows(scaling.auxiliary.size(), from.degree());
        scaling.up.apply(x, form, auxiliary);
        scaling.scale(x, auxiliary, out);
      }
    };
  }
}
