package org.polyring.rns;

import org.polyring.internal.limb.Workers;
import org.polyring.internal.plan.Operands;
import org.polyring.ntt.internal.Scratch;
import org.polyring.rns.KeyProduct.Call;

/**
 * ModUp, the key product and ModDown, fused limb by limb. The limbs of the divisor go first. Each
 * other limb then goes from its digits to the result while it is in cache, and is never stored.
 */
record WholeSwitch(ModUp modUp, Rescale modDown) {
  /** Out is a table over the quotient. It may share rows with x and the addends. */
  void apply(long[][] x, Form form, Call product, long[][] out, Scratch scratch) {
    Workers workers = modUp.workers;
    product.prepare(scratch);
    long[][] prepared = modUp.prepare(x, form, scratch);
    long[][] top = scratch.rows(product.columns() * dropped(), x[0].length);
    workers.forEach(dropped(), WholeSwitch::divisorLimb, this, prepared, product, top);
    workers.forEach(product.columns(), WholeSwitch::toMixedRadix, this, top, top);
    workers.forEach(kept(), WholeSwitch::quotientLimb, this, prepared, product, top, 0, out);
  }

  private int kept() {
    return modDown.outputRing().limbCount();
  }

  private int dropped() {
    return modDown.division.divisor.size();
  }

  /** Writes limb i of the divisor, as coefficients, into each entry of a table. */
  private void divisorLimb(int i, long[][] prepared, Call product, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] sums = sums(kept() + i, prepared, product, scratch);
      for (int c = 0; c < sums.length; c++) {
        modDown.division.divisor.limb(i).transform().inverse(sums[c], out[c * dropped() + i]);
      }
    }
  }

  private void toMixedRadix(int c, long[][] top, long[][] unused) {
    try (Scratch scratch = Scratch.open()) {
      long[][] entry = Operands.slice(top, c * dropped(), dropped(), scratch);
      modDown.division.correction.toMixedRadix(entry, entry);
    }
  }

  private void quotientLimb(
      int j, long[][] prepared, Call product, long[][] top, long unused, long[][] out) {
    Form form = modUp.hasEvaluations(j, prepared) ? Form.EVALUATIONS : Form.COEFFICIENTS;
    try (Scratch scratch = Scratch.open()) {
      long[][] sums = sums(j, prepared, product, scratch);
      for (int c = 0; c < sums.length; c++) {
        if (form == Form.COEFFICIENTS) {
          modUp.extended.limb(j).transform().inverse(sums[c], sums[c]);
        }
        long[][] remainder = Operands.slice(top, c * dropped(), dropped(), scratch);
        modDown.division.limb(j, remainder, sums[c], form, out[c * kept() + j]);
      }
    }
  }

  private long[][] sums(int j, long[][] prepared, Call product, Scratch scratch) {
    long[][] digits = scratch.rows(modUp.digitCount(), prepared[0].length);
    return product.sums(j, modUp.limb(j, prepared, digits, scratch), scratch);
  }
}
