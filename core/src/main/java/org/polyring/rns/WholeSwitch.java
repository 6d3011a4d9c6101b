package org.polyring.rns;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.Galois;
import org.polyring.internal.limb.Workers;
import org.polyring.ntt.internal.Scratch;

/**
 * ModUp, the key product and ModDown, fused limb by limb. The limbs of the divisor go first. Each
 * other limb then goes from its digits to the result while it is in cache, and is never stored.
 */
final class WholeSwitch {
  /** What is switched, and what the key's automorphism applies to. */
  enum Input {
    COEFFICIENTS,
    EVALUATIONS,
    /** Evaluations, whose addends also take the automorphism. */
    CIPHERTEXT
  }

  private final Basis extended;
  private final int limbs;
  private final ModUp modUp;
  private final KeyProduct product;
  private final Workers workers;
  /** Kept between calls, so that a thread on its own allocates nothing. */
  private final AtomicReference<@Nullable Call> idle = new AtomicReference<>();

  WholeSwitch(Basis basis, Basis extended, ModUp modUp, KeyProduct product, Workers workers) {
    this.extended = extended;
    this.limbs = basis.size();
    this.modUp = modUp;
    this.product = product;
    this.workers = workers;
  }

  /** Addends and out are tables, over Q and over the quotient. Out may share rows with the others. */
  void apply(
      long[][] x,
      Input input,
      long[][] addends,
      List<List<NttPoly>> key,
      long g,
      Division division,
      long[][] out) {
    Call spare = idle.getAndSet(null), call = spare == null ? new Call() : spare;
    try (Scratch scratch = Scratch.open()) {
      call.input = input;
      call.evaluations = input == Input.COEFFICIENTS ? null : x;
      call.addends = addends;
      call.key = key;
      call.permutation = product.permutation(g, scratch);
      call.prepared = modUp.prepare(x, call.form(), scratch);
      int dropped = extended.size() - division.kept();
      long[][] top = scratch.rows(call.columns() * dropped, extended.degree());
      workers.forEach(dropped, Call::divisorLimb, call, division, top);
      division.toRemainders(top);
      workers.forEach(division.kept(), Call::quotientLimb, call, division, top, out);
    } finally {
      call.clear();
      idle.set(call);
    }
  }

  /** The operands that the limbs of one call share. */
  private final class Call {
    private static final long[][] NONE = {};

    Input input = Input.EVALUATIONS;
    long[][] prepared = NONE;
    long @Nullable [][] evaluations;
    long[][] addends = NONE;
    List<List<NttPoly>> key = List.of();
    long @Nullable [] permutation;

    void clear() {
      prepared = addends = NONE;
      evaluations = null;
      key = List.of();
      permutation = null;
    }

    Form form() {
      return input == Input.COEFFICIENTS ? Form.COEFFICIENTS : Form.EVALUATIONS;
    }

    int columns() {
      return key.get(0).size();
    }

    /** Writes limb i of the divisor, as coefficients, into each entry of a table. */
    void divisorLimb(int i, Division division, long[][] out) {
      int j = division.kept() + i, width = out.length / columns();
      try (Scratch scratch = Scratch.open()) {
        long[][] sums = sums(j, scratch);
        for (int c = 0; c < sums.length; c++) {
          extended.limb(j).transform().inverse(sums[c], out[c * width + i]);
        }
      }
    }

    void quotientLimb(int j, Division division, long[][] remainders, long[][] out) {
      try (Scratch scratch = Scratch.open()) {
        long[][] sums = sums(j, scratch);
        for (int c = 0; c < sums.length; c++) {
          if (input == Input.COEFFICIENTS) {
            extended.limb(j).transform().inverse(sums[c], sums[c]);
          }
          division.limb(j, remainders, c, sums[c], form(), out[c * division.kept() + j]);
        }
      }
    }

    /** Limb j of the digits times each column of the key, plus P times that column's addend. */
    private long[][] sums(int j, Scratch scratch) {
      long[][] digits = scratch.rows(modUp.digitCount(), extended.degree());
      modUp.limb(j, prepared, evaluations, digits, scratch);
      long[][] sums = scratch.rows(columns(), extended.degree());
      long[] unpermuted = scratch.row(extended.degree());
      for (int c = 0; c < sums.length; c++) {
        long[] sum = permutation == null ? sums[c] : unpermuted;
        boolean adds = j < limbs && c < addends.length / limbs;
        product.column(j, digits, key, c, sum, scratch);
        if (adds && input == Input.CIPHERTEXT) {
          product.addScaledUp(j, addends[c * limbs + j], sum);
        }
        if (permutation != null) {
          Galois.permute(sum, permutation, sums[c]);
        }
        if (adds && input != Input.CIPHERTEXT) {
          product.addScaledUp(j, addends[c * limbs + j], sums[c]);
        }
      }
      return sums;
    }
  }
}
