package org.polyring.rns;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Workers;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.NttOps;
import org.polyring.ntt.internal.Scratch;

/**
 * The step behind every exact plan: from x modulo Q to {@code after * [before * x]} in another
 * basis, where [y] is the integer in [-Q/2, Q/2) that is congruent to y.
 *
 * <p>The usual method (Halevi, Polyakov and Shoup, 2019) estimates the overflow of a CRT sum in
 * floating point, and errs near Q/2. This one goes through Garner's mixed radix, which costs L^2/2
 * more products and is always right.
 */
final class CenteredLift {
  final Basis from;
  private final Basis to;
  private final Workers workers;
  private final NttOps ntt;
  private final long @Nullable [] before;
  private final RadixLift lift;

  CenteredLift(Basis from, BigInteger before, Basis to, BigInteger after, Workers workers) {
    this.from = from;
    this.to = to;
    this.workers = workers;
    this.ntt = new NttOps(from, workers);
    this.before = before.equals(BigInteger.ONE) ? null : Bases.residues(before, from);
    this.lift = RadixLift.of(from, to, after);
  }

  /** The lift to (-Q/2, Q/2]. For an even Q, negating before and after moves the tie to the top. */
  static CenteredLift of(Basis from, Basis to, Workers workers) {
    BigInteger sign = BigInteger.valueOf(from.modulus().testBit(0) ? 1 : -1);
    return new CenteredLift(from, sign, to, sign, workers);
  }

  /** Writes every limb of the result, in the form of x. {@code out} may share rows with x. */
  void apply(long[][] x, Form form, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] prepared = prepare(x, form, scratch);
      workers.forEach(
          to.size(), (plan, j, p, f, z) -> plan.limb(j, p, f, z[j]), this, prepared, form, out);
    }
  }

  /** The work that all limbs of the result share: x in mixed radix. */
  long[][] prepare(long[][] x, Form form, Scratch scratch) {
    long[][] prepared = scratch.rows(x.length, from.degree());
    if (form == Form.EVALUATIONS) {
      ntt.inverse(x, prepared);
    }
    toMixedRadix(form == Form.EVALUATIONS ? prepared : x, prepared);
    return prepared;
  }

  /** The same for coefficients, on this thread. May run in place. */
  void toMixedRadix(long[][] residues, long[][] out) {
    for (int i = 0; before != null && i < before.length; i++) {
      from.limb(i).modulus().multiply(residues[i], before[i], out[i]);
    }
    lift.digits(before == null ? residues : out, out);
  }

  /** Limb j of the result, from the prepared x. */
  void limb(int j, long[][] prepared, Form form, long[] out) {
    lift.limb(j, prepared, form, out);
  }
}
