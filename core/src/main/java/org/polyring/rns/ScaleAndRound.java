package org.polyring.rns;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.Workers;
import org.polyring.internal.plan.Operands;
import org.polyring.internal.plan.Words;
import org.polyring.ntt.internal.Scratch;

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
  private final Ring from;
  private final Ring to;
  private final BiConsumer<Poly, Poly> method;

  private ScaleAndRound(Ring from, Ring to, BiConsumer<Poly, Poly> method) {
    this.from = from;
    this.to = to;
    this.method = method;
  }

  /** Plans the scaling between two rings of one degree, from modulus A to modulus B. */
  public static ScaleAndRound of(Ring from, Ring to) {
    Bases.requireSameDegree(from, to);
    if (!Bases.hasWordLimbs(from) || !Bases.hasWordLimbs(to)) {
      return new ScaleAndRound(from, to, ScaleAndRound::throughBigIntegers);
    }
    Basis source = Words.basis(from), target = Words.basis(to);
    Workers workers = Words.workers(from, to);
    BiConsumer<long[][], long[][]> onRows = Bases.areCoprime(from.modulus(), to.modulus())
        ? direct(source, target, workers)
        : throughAuxiliary(source, target, workers);
    return new ScaleAndRound(from, to, (x, out) -> {
      try (Scratch scratch = Scratch.open()) {
        onRows.accept(Operands.rows(x, from, "x", scratch), Operands.rows(out, to, "out", scratch));
      }
    });
  }

  /** The ring of the results. */
  public Ring outputRing() {
    return to;
  }

  /** Returns round(B*x/A) in the output ring. */
  public Poly apply(Poly x) {
    return apply(x, to.zero());
  }

  /** Writes round(B*x/A) into {@code out} and returns that. */
  public Poly apply(Poly x, Poly out) {
    from.require(x.ring(), "x");
    to.require(out.ring(), "out");
    method.accept(x, out);
    return out;
  }

  /** round(B*x/A) is (B*x - [B*x])/A, and modulo B its first term vanishes. */
  private static BiConsumer<long[][], long[][]> direct(Basis from, Basis to, Workers workers) {
    BigInteger b = to.modulus();
    CenteredLift lift =
        new CenteredLift(from, b, to, from.modulus().modInverse(b).negate(), workers);
    return (x, out) -> lift.apply(x, Form.COEFFICIENTS, out);
  }

  private static BiConsumer<long[][], long[][]> throughAuxiliary(
      Basis from, Basis to, Workers workers) {
    var scaling =
        new AuxiliaryScaling(from, to.modulus(), from.modulus().shiftRight(1), to, workers);
    return (x, out) -> {
      try (Scratch scratch = Scratch.open()) {
        long[][] auxiliary = scratch.rows(scaling.auxiliary().size(), from.degree());
        scaling.extend(x, auxiliary);
        scaling.scale(x, auxiliary, out);
      }
    };
  }

  private static void throughBigIntegers(Poly x, Poly out) {
    BigInteger a = x.ring().modulus();
    BigInteger b = out.ring().modulus();
    BigInteger half = a.shiftRight(1);
    BigInteger[] values = x.toBigIntegers();
    Arrays.setAll(values, i -> values[i].multiply(b).add(half).divide(a));
    out.ring().fromBigIntegers(values).copyTo(out);
  }
}
