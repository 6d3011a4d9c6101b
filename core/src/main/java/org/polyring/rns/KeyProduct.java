package org.polyring.rns;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.Galois;
import org.polyring.internal.limb.Workers;
import org.polyring.internal.limb.Workers.WideTask;
import org.polyring.internal.plan.Operands;
import org.polyring.ntt.internal.Scratch;

/**
 * The middle of a key switch: the digits times each column of a key, one limb of QP at a time.
 *
 * <p>Digits and sums are tables over QP. A key is a list of rows whose limbs have been checked: at
 * least those of this level's Q, and then those of P.
 */
final class KeyProduct {
  private final Basis extended;
  private final int limbs;
  private final Workers workers;
  private final long[] specialResidues;

  KeyProduct(Basis basis, Basis extended, Workers workers) {
    this.extended = extended;
    this.limbs = basis.size();
    this.workers = workers;
    BigInteger special = extended.modulus().divide(basis.modulus());
    this.specialResidues = Bases.residues(special, basis);
  }

  /** Where a hoisted product applies x^g, and what becomes of the sums that are there. */
  enum Hoisting {
    /** To every digit, for a plain key. */
    DIGITS,
    /**
     * To the sums, for a key that is stored with the inverse applied (Bossuat, Mouchet,
     * Troncoso-Pastoriza and Hubaux, 2021).
     */
    SUMS,
    /** The same, added to the sums that are there. */
    ACCUMULATE,
    /** As {@link #SUMS}, where one more entry follows the digits, and first joins the first sum. */
    CIPHERTEXT;

    @SuppressWarnings("ImmutableEnumChecker") // It captures only this constant.
    private final WideTask<KeyProduct, long[][], List<List<NttPoly>>, long @Nullable [], long[][]>
        task = (plan, j, digits, key, permutation, k, sums) ->
            plan.hoistedLimb(j, digits, key, permutation, this, sums);
  }

  /** From hoisted digits to the sums. */
  @SuppressWarnings("NullAway") // Workers only hands the operand on, to a task that takes null.
  void ofDigits(long[][] digits, List<List<NttPoly>> key, long g, Hoisting mode, long[][] sums) {
    try (Scratch scratch = Scratch.open()) {
      workers.forEach(
          extended.size(), mode.task, this, digits, key, permutation(g, scratch), 0, sums);
    }
  }

  private void hoistedLimb(
      int j,
      long[][] table,
      List<List<NttPoly>> key,
      long @Nullable [] permutation,
      Hoisting mode,
      long[][] sums) {
    int width = extended.size();
    try (Scratch scratch = Scratch.open()) {
      long[][] entries = Operands.limbs(table, width, j, 1, scratch);
      int count = entries.length - (mode == Hoisting.CIPHERTEXT ? 1 : 0);
      long[][] digits = Operands.slice(entries, 0, count, scratch);
      for (int i = 0; mode == Hoisting.DIGITS && permutation != null && i < digits.length; i++) {
        digits[i] = move(digits[i], permutation, scratch.row(extended.degree()));
      }
      // A sum may be a digit or part of the key, so none is written until all are known.
      long[][] products = scratch.rows(sums.length / width, extended.degree());
      for (int c = 0; c < products.length; c++) {
        column(j, digits, key, c, products[c], scratch);
      }
      if (mode == Hoisting.CIPHERTEXT) {
        extended.limb(j).modulus().add(products[0], entries[count], products[0]);
      }
      for (int c = 0; c < products.length; c++) {
        long[] sum = sums[c * width + j];
        if (mode == Hoisting.ACCUMULATE) {
          extended
              .limb(j)
              .modulus()
              .add(sum, move(products[c], permutation, scratch.row(sum.length)), sum);
        } else {
          move(products[c], mode == Hoisting.DIGITS ? null : permutation, sum);
        }
      }
    }
  }

  /** Adds P times a row of limb j of Q to a sum. */
  void addScaledUp(int j, long[] x, long[] sum) {
    extended.limb(j).modulus().multiplyAdd(x, specialResidues[j], sum, sum);
  }

  /** out = P·x over QP. */
  void scaleUp(long[][] x, long[][] out) {
    workers.forEach(extended.size(), KeyProduct::scaleUpLimb, this, x, out);
  }

  private void scaleUpLimb(int j, long[][] x, long[][] out) {
    if (j < limbs) {
      extended.limb(j).modulus().multiply(x[j], specialResidues[j], out[j]);
    } else {
      Arrays.fill(out[j], 0);
    }
  }

  /** Limb j of the digits times column c of the key. */
  void column(int j, long[][] digits, List<List<NttPoly>> key, int c, long[] out, Scratch scratch) {
    long[][] column = scratch.table(digits.length);
    for (int i = 0; i < column.length; i++) {
      NttPoly entry = key.get(i).get(c);
      // In a key, the limbs that this level has dropped lie between those of Q and those of P.
      column[i] = entry.array(j < limbs ? j : j + entry.ring().limbCount() - extended.size());
    }
    extended.limb(j).modulus().innerProduct(digits, column, digits.length, out);
  }

  /** That of x^g, or null for the identity. */
  long @Nullable [] permutation(long g, Scratch scratch) {
    int n = extended.degree();
    return Math.floorMod(g, 2 * n) == 1
        ? null
        : Galois.permutation(n, /* cyclic= */ false, g, scratch);
  }

  private static long[] move(long[] row, long @Nullable [] permutation, long[] out) {
    if (permutation == null) {
      Operands.copy(row, out);
    } else {
      Galois.permute(row, permutation, out);
    }
    return out;
  }
}
