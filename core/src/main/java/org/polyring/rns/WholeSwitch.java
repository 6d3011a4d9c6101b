package org.polyring.rns;

import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.Workers;
import org.polyring.ntt.internal.Scratch;
import org.polyring.rns.KeyProduct.Call;

/**
 * ModUp, the key product and ModDown, fused limb by limb. The limbs of the divisor go first. Each
 * other limb then goes from its digits to the result while it is in cache, and is never stored.
 */
record WholeSwitch(Basis extended, ModUp modUp, Rescale modDown, Workers workers) {
  /** Out is a table over the quotient. It may share rows with x and the addends. */
  void apply(long[][] x, Form form, Call product, long[][] out, Scratch scratch) {
    product.prepare(scratch);
    long[][] prepared = modUp.prepare(x, form, scratch);
    int dropped = modDown.division.divisor.size();
    long[][] top = scratch.rows(product.columns() * dropped, extended.degree());
    workers.forEach(dropped, WholeSwitch::divisorLimb, this, prepared, product, top);
    modDown.division.toRemainders(top);
    workers.forEach(
        modDown.division.kept(), WholeSwitch::quotientLimb, this, prepared, product, top, 0, out);
  }

  /** Writes limb i of the divisor, as coefficients, into each entry of a table. */
  private void divisorLimb(int i, long[][] prepared, Call product, long[][] out) {
    int j = modDown.division.kept() + i, width = out.length / product.columns();
    try (Scratch scratch = Scratch.open()) {
      long[][] sums = sums(j, prepared, product, scratch);
      for (int c = 0; c < sums.length; c++) {
        extended.limb(j).transform().inverse(sums[c], out[c * width + i]);
      }
    }
  }

  private void quotientLimb(
      int j, long[][] prepared, Call product, long[][] remainders, long unused, long[][] out) {
    Division division = modDown.division;
    Form form = modUp.form(prepared);
    try (Scratch scratch = Scratch.open()) {
      long[][] sums = sums(j, prepared, product, scratch);
      for (int c = 0; c < sums.length; c++) {
        if (form == Form.COEFFICIENTS) {
          extended.limb(j).transform().inverse(sums[c], sums[c]);
        }
        division.limb(j, remainders, c, sums[c], form, out[c * division.kept() + j]);
      }
    }
  }

  private long[][] sums(int j, long[][] prepared, Call product, Scratch scratch) {
    long[][] digits = scratch.rows(modUp.digitCount(), extended.degree());
    return product.sums(j, modUp.limb(j, prepared, digits, scratch), scratch);
  }
}
