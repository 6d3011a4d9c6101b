package org.polyring.rns;

import java.math.BigInteger;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.NttOps;
import org.polyring.internal.limb.Workers;
import org.polyring.internal.plan.Operands;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.transform.Transforms;

/**
 * Splits a polynomial modulo Q into digits, its centred residues modulo each group of limbs, and
 * lifts them to QP in NTT form, one limb of QP at a time.
 */
final class ModUp {
  final Basis extended;
  final Workers workers;
  private final Basis basis;
  private final int limbsPerDigit;
  private final NttOps ntt;
  private final CenteredLift[] lifts;
  private volatile boolean announced;

  ModUp(Basis basis, Basis extended, int limbsPerDigit, Workers workers) {
    this.basis = basis;
    this.extended = extended;
    this.limbsPerDigit = limbsPerDigit;
    this.workers = workers;
    this.ntt = new NttOps(basis, workers);
    this.lifts = new CenteredLift[(basis.size() - 1) / limbsPerDigit + 1];
    for (int i = 0; i < lifts.length; i++) {
      Basis group = basis.slice(i * limbsPerDigit, Math.min((i + 1) * limbsPerDigit, basis.size()));
      lifts[i] = CenteredLift.of(group, extended, workers);
    }
  }

  /** Tells the warm-up, once, that key switches are to come. */
  void announce() {
    if (!announced) {
      announced = true;
      extended.moduli().forEach(q -> Transforms.expectKeySwitch(q.longValue(), basis.degree()));
    }
  }

  int digitCount() {
    return lifts.length;
  }

  /** The integer in [0, Q) that is 1 modulo a digit's group and 0 modulo the others. */
  BigInteger idempotent(int digit) {
    BigInteger group = lifts[digit].from.modulus(), others = basis.modulus().divide(group);
    return others.multiply(others.modInverse(group));
  }

  /** Writes the digits of x as the entries of a table. */
  void decompose(long[][] x, Form form, long[][] out, Scratch scratch) {
    workers.forEach(extended.size(), ModUp::decomposeLimb, this, prepare(x, form, scratch), out);
  }

  private void decomposeLimb(int j, long[][] prepared, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] digits = Operands.limbs(out, extended.size(), j, 1, scratch);
      if (hasEvaluations(j, prepared)) {
        // First, since another digit may share this row of the input.
        System.arraycopy(
            prepared[basis.size() + j], 0, digits[j / limbsPerDigit], 0, basis.degree());
      }
      limb(j, prepared, digits, scratch);
    }
  }

  /**
   * The work that all limbs share: each group of x in mixed radix, and then x itself if it is in
   * NTT form.
   */
  long[][] prepare(long[][] x, Form form, Scratch scratch) {
    announce();
    long[][] radix = scratch.rows(x.length, basis.degree());
    if (form == Form.EVALUATIONS) {
      ntt.inverse(x, radix);
    }
    workers.forEach(
        lifts.length, ModUp::prepareGroup, this, form == Form.EVALUATIONS ? radix : x, radix);
    return form == Form.EVALUATIONS ? Operands.concat(radix, x, scratch) : radix;
  }

  /** Whether x has a limb j, and came to {@link #prepare} in NTT form. */
  boolean hasEvaluations(int j, long[][] prepared) {
    return basis.size() + j < prepared.length;
  }

  private void prepareGroup(int digit, long[][] x, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      lifts[digit].toMixedRadix(groupRows(x, digit, scratch), groupRows(out, digit, scratch));
    }
  }

  /**
   * Writes limb j of digit i into {@code out[i]}, and returns out. A digit agrees with x on its own
   * group, so for an x in NTT form, that entry of out becomes the row of x.
   */
  long[][] limb(int j, long[][] prepared, long[][] out, Scratch scratch) {
    for (int i = 0; i < lifts.length; i++) {
      if (hasEvaluations(j, prepared) && i == j / limbsPerDigit) {
        out[i] = prepared[basis.size() + j];
      } else {
        lifts[i].limb(j, groupRows(prepared, i, scratch), Form.EVALUATIONS, out[i]);
      }
    }
    return out;
  }

  private long[][] groupRows(long[][] rows, int digit, Scratch scratch) {
    return Operands.slice(rows, digit * limbsPerDigit, lifts[digit].from.size(), scratch);
  }
}
