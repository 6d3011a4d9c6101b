package org.polyring.rns;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.internal.Workers;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.Galois;
import org.polyring.internal.plan.Operands;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Scratch;

/**
 * The middle of a key switch, one limb of QP at a time. With σ for x to x^g, sum c is σ(the digits
 * times column c of the key) + addend c. For a rotation, c0 joins the first product before σ.
 *
 * <p>So a key is stored with the inverse of σ applied, and only the sums are permuted (Bossuat,
 * Mouchet, Troncoso-Pastoriza and Hubaux, 2021). Its rows have been checked: they have at least the
 * limbs of this level's Q, and then those of P.
 */
final class KeyProduct {
  /** A row of a key is a pair, and so is a result. */
  static final int COLUMNS = 2;

  private static final long[] IDENTITY = {};

  private final Basis extended;
  private final Workers workers;

  /** P modulo each limb of Q. */
  private final long[] special;

  private final Idle<Call> idle = new Idle<>(Call::new);

  KeyProduct(Basis basis, Basis extended, Workers workers) {
    this.extended = extended;
    this.workers = workers;
    this.special = Bases.residues(extended.modulus().divide(basis.modulus()), basis);
  }

  /** Starts a call with a key that has been checked. One that is refused need not be closed. */
  Call open(SwitchingKey key) {
    Call call = idle.take();
    call.key = key.stored;
    call.g = key.galoisElement();
    return call;
  }

  /** out = P·x over QP. */
  void scaleUp(long[][] x, long[][] out) {
    workers.forEach(extended.size(), KeyProduct::scaleUpLimb, this, x, out);
  }

  private void scaleUpLimb(int j, long[][] x, long[][] out) {
    if (j < special.length) {
      extended.limb(j).modulus().multiply(x[j], special[j], out[j]);
    } else {
      Arrays.fill(out[j], 0);
    }
  }

  /**
   * The operands that the limbs of one call share. Those modulo Q are multiplied by P as they are
   * added.
   */
  final class Call implements AutoCloseable {
    private List<List<NttPoly>> key = List.of();
    private long g;
    private long[] permutation = IDENTITY;
    private @Nullable NttPoly c0;
    private List<NttPoly> addends = List.of();

    Call rotating(NttPoly c0, Ring ring) {
      ring.require(c0.ring(), "c0");
      this.c0 = c0;
      return this;
    }

    Call adding(List<NttPoly> addends, Ring ring) {
      if (addends.size() > COLUMNS) {
        throw new IllegalArgumentException(
            "there are " + addends.size() + " addends, but the result has " + COLUMNS + " entries");
      }
      for (int c = 0; c < addends.size(); c++) {
        ring.require(addends.get(c).ring(), "an addend");
      }
      this.addends = addends;
      return this;
    }

    /** The work that all limbs share, which comes first. */
    void prepare(Scratch scratch) {
      permutation = g == 1
          ? IDENTITY
          : Galois.permutation(extended.degree(), /* cyclic= */ false, g, scratch);
    }

    /** From a table of digits to one of sums. */
    void hoisted(long[][] digits, long[][] sums, Scratch scratch) {
      prepare(scratch);
      workers.forEach(extended.size(), Call::hoistedLimb, this, digits, sums);
    }

    private void hoistedLimb(int j, long[][] table, long[][] sums) {
      try (Scratch scratch = Scratch.open()) {
        writeLimb(j, Operands.limbs(table, extended.size(), j, 1, scratch), sums, scratch);
      }
    }

    /** The same from digits that are made limb by limb. */
    void unhoisted(ModUp.Input digits, long[][] sums, Scratch scratch) {
      prepare(scratch);
      workers.forEach(extended.size(), Call::unhoistedLimb, this, digits, sums);
    }

    private void unhoistedLimb(int j, ModUp.Input digits, long[][] sums) {
      try (Scratch scratch = Scratch.open()) {
        writeLimb(j, digits.limb(j, scratch), sums, scratch);
      }
    }

    private void writeLimb(int j, long[][] digits, long[][] sums, Scratch scratch) {
      // A sum may be a digit or part of the key, so none is written until all are known.
      long[][] products = products(j, digits, scratch);
      for (int c = 0; c < products.length; c++) {
        finish(j, c, products[c], sums[c * extended.size() + j], scratch);
      }
    }

    /** Limb j of the sums, in scratch rows. */
    long[][] sums(int j, long[][] digits, Scratch scratch) {
      long[][] sums = products(j, digits, scratch);
      for (int c = 0; c < sums.length; c++) {
        long[] out = permutation == IDENTITY ? sums[c] : scratch.row(permutation.length);
        sums[c] = finish(j, c, sums[c], out, scratch);
      }
      return sums;
    }

    private long[][] products(int j, long[][] digits, Scratch scratch) {
      long[][] products = scratch.rows(COLUMNS, extended.degree());
      long[][] column = scratch.table(digits.length);
      for (int c = 0; c < products.length; c++) {
        for (int i = 0; i < column.length; i++) {
          NttPoly entry = key.get(i).get(c);
          // In a key, the limbs that this level has dropped lie between those of Q and those of P.
          int dropped = entry.ring().limbCount() - extended.size();
          column[i] = entry.array(j < special.length ? j : j + dropped);
        }
        extended.limb(j).modulus().innerProduct(digits, column, digits.length, products[c]);
        add(j, products[c], c == 0 ? c0 : null, products[c]);
      }
      return products;
    }

    /** out = σ(product) + addend c. Out may be that addend. */
    private long[] finish(int j, int c, long[] product, long[] out, Scratch scratch) {
      NttPoly addend = c < addends.size() ? addends.get(c) : null;
      long[] moved = permutation == IDENTITY
          ? product
          : Galois.permute(product, permutation, addend == null ? out : scratch.row(out.length));
      return add(j, moved, addend, out);
    }

    private long[] add(int j, long[] sum, @Nullable NttPoly addend, long[] out) {
      if (addend != null && j < addend.ring().limbCount()) {
        Modulus q = extended.limb(j).modulus();
        boolean moduloQ = addend.ring().limbCount() == special.length;
        return moduloQ
            ? q.multiplyAdd(addend.array(j), special[j], sum, out)
            : q.add(addend.array(j), sum, out);
      }
      if (sum != out) {
        System.arraycopy(sum, 0, out, 0, out.length);
      }
      return out;
    }

    @Override
    public void close() {
      key = List.of();
      permutation = IDENTITY;
      c0 = null;
      addends = List.of();
      idle.giveBack(this);
    }
  }
}
