package org.polyring.rns;

import java.math.BigInteger;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.Workers;
import org.polyring.internal.plan.Operands;
import org.polyring.ntt.internal.Scratch;

/**
 * Divides an integer x, known modulo D and modulo a coprime Q, by D.
 *
 * <p>The result, modulo Q, is {@code (n*x - r) / D}, where r is the multiple of t nearest to zero
 * that makes the division exact. With t = 1 that is round(n*x/D).
 */
final class Division {
  private final Basis divisor;
  private final Basis quotient;
  private final Workers workers;
  private final CenteredLift correction;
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

  /** Divides each entry of a table whose limbs are those of Q and then those of D. */
  void apply(long[][] x, Form form, long[][] out) {
    int kept = quotient.size(), width = kept + divisor.size();
    try (Scratch scratch = Scratch.open()) {
      apply(
          Operands.limbs(x, width, kept, divisor.size(), scratch),
          Operands.limbs(x, width, 0, kept, scratch),
          form,
          out);
    }
  }

  /** The same from a table for each. {@code out} may be {@code modQ}. */
  void apply(long[][] modD, long[][] modQ, Form form, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      workers.forEach(
          quotient.size(),
          Division::limb,
          this,
          correction.prepare(modD, form, scratch),
          modQ,
          form,
          0,
          out);
    }
  }

  /** One limb of every entry, while its twiddles are in cache. */
  private void limb(int j, long[][] prepared, long[][] x, Form form, long unused, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      long[] addend = scratch.row(quotient.degree());
      for (int entry = 0, row = j; row < x.length; entry++, row += quotient.size()) {
        correction.limb(
            j,
            Operands.slice(prepared, entry * divisor.size(), divisor.size(), scratch),
            form,
            addend);
        quotient.limb(j).modulus().multiplyAdd(x[row], factors[j], addend, out[row]);
      }
    }
  }
}
