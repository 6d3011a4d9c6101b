package org.polyring.rns;

import org.polyring.internal.Workers;
import org.polyring.internal.plan.Operands;
import org.polyring.ntt.internal.Scratch;
import org.polyring.rns.KeyProduct.Call;
import org.polyring.rns.ModUp.Input;

/**
 * ModUp, the key product and ModDown, fused limb by limb. The limbs of the divisor go first. Each
 * other limb then goes from its digits to the result while it is in cache, and is never stored.
 */
record WholeSwitch(ModUp modUp, Rescale modDown) {
  /** Out is a table over the quotient. It may share rows with x and the addends. */
  void apply(long[][] x, Form form, Call product, long[][] out, Scratch scratch) {
    Workers workers = modUp.workers;
    product.prepare(scratch);
    try (Input input = modUp.prepare(x, form, scratch)) {
      long[][] top = scratch.rows(KeyProduct.COLUMNS * dropped(), x[0].length);
      workers.forEach(dropped(), WholeSwitch::divisorLimb, this, input, product, top);
      workers.forEach(KeyProduct.COLUMNS, WholeSwitch::toMixedRadix, this, top);
      workers.forEach(kept(), WholeSwitch::quotientLimb, this, input, product, top, out);
    }
  }

  private int kept() {
    return modDown.outputRing().limbCount();
  }

  private int dropped() {
    return modDown.division.divisor.size();
  }

  /** Writes limb i of the divisor, as coefficients, into each entry of a table. */
  private void divisorLimb(int i, Input input, Call product, long[][] out) {
    int j = kept() + i;
    try (Scratch scratch = Scratch.open()) {
      long[][] sums = product.sums(j, input.limb(j, scratch), scratch);
      for (int c = 0; c < sums.length; c++) {
        modDown.division.divisor.limb(i).transform().inverse(sums[c], out[c * dropped() + i]);
      }
    }
  }

  private void toMixedRadix(int c, long[][] top) {
    try (Scratch scratch = Scratch.open()) {
      long[][] entry = Operands.slice(top, c * dropped(), dropped(), scratch);
      modDown.division.correction.toMixedRadix(entry, entry);
    }
  }

  private void quotientLimb(int j, Input input, Call product, long[][] top, long[][] out) {
    Form form = input.form();
    try (Scratch scratch = Scratch.open()) {
      long[][] sums = product.sums(j, input.limb(j, scratch), scratch);
      for (int c = 0; c < sums.length; c++) {
        if (form == Form.COEFFICIENTS) {
          modUp.extended.limb(j).transform().inverse(sums[c], sums[c]);
        }
        long[][] remainder = Operands.slice(top, c * dropped(), dropped(), scratch);
        modDown.division.limb(j, remainder, sums[c], form, out[c * kept() + j]);
      }
    }
  }
}
