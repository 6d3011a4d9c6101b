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
  final Basis divisor;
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
          Division::limbOfAll,
          this,
          correction.prepare(modD, form, scratch),
          modQ,
          form,
          0,
          out);
    }
  }

  /** One limb of every entry, while its twiddles are in cache. */
  private void limbOfAll(
      int j, long[][] remainders, long[][] x, Form form, long unused, long[][] out) {
    for (int entry = 0, row = j; row < x.length; entry++, row += kept()) {
      limb(j, remainders, entry, x[row], form, out[row]);
    }
  }

  /** The number of limbs of Q. */
  int kept() {
    return quotient.size();
  }

  /** Turns a table of coefficients modulo D into what {@link #limb} takes. */
  void toRemainders(long[][] modD) {
    correction.prepare(modD, modD);
  }

  /** Limb j of one entry's quotient, from that limb of x. Out may be x. */
  void limb(int j, long[][] remainders, int entry, long[] x, Form form, long[] out) {
    try (Scratch scratch = Scratch.open()) {
      long[] addend = scratch.row(quotient.degree());
      int size = divisor.size();
      correction.limb(j, Operands.slice(remainders, entry * size, size, scratch), form, addend);
      quotient.limb(j).modulus().multiplyAdd(x, factors[j], addend, out);
    }
  }
}
