package org.polyring.rns;

import java.math.BigInteger;
import org.polyring.internal.Workers;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.plan.Operands;
import org.polyring.ntt.internal.Scratch;

/**
 * Divides an integer x, known modulo D and modulo a coprime Q, by D.
 *
 * <p>The result, modulo Q, is {@code (n*x - r) / D}, where r is the multiple of t nearest to zero
 * that makes the division exact. With t = 1 that is round(n*x/D).
 */
final class Division {
  final Basis divisor;
  private final Basis quotient;
  private final Workers workers;
  final CenteredLift correction;
  private final long[] factors;

  Division(Basis divisor, Basis quotient, BigInteger n, BigInteger t, Workers workers) {
    BigInteger d = divisor.modulus();
    BigInteger inverse = d.modInverse(quotient.modulus());
    this.divisor = divisor;
    this.quotient = quotient;
    this.workers = workers;
    // r = t * [n*x/t], so this yields -r/D.
    this.correction = new CenteredLift(
        divisor, n.multiply(t.modInverse(d)), quotient, t.multiply(inverse).negate(), workers);
    this.factors = Bases.residues(n.multiply(inverse), quotient);
  }

  /** Divides an x whose limbs are those of Q and then those of D. */
  void apply(long[][] x, Form form, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      apply(Operands.slice(x, quotient.size(), divisor.size(), scratch), x, form, out);
    }
  }

  /**
   * The same from the rows of each, where rows past those of Q are ignored. {@code out} may be
   * {@code modQ}.
   */
  void apply(long[][] modD, long[][] modQ, Form form, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] remainder = correction.prepare(modD, form, scratch);
      workers.forEach(quotient.size(), Division::limbOf, this, remainder, modQ, form, out);
    }
  }

  private void limbOf(int j, long[][] remainder, long[][] x, Form form, long[][] out) {
    limb(j, remainder, x[j], form, out[j]);
  }

  /**
   * Limb j of the quotient, from that limb of x and from x modulo D as the correction prepares it.
   * Out may be x.
   */
  void limb(int j, long[][] remainder, long[] x, Form form, long[] out) {
    try (Scratch scratch = Scratch.open()) {
      long[] addend = scratch.row(quotient.degree());
      correction.limb(j, remainder, form, addend);
      quotient.limb(j).modulus().multiplyAdd(x, factors[j], addend, out);
    }
  }
}
