package org.polyring.rns;

import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.internal.Internals;
import org.polyring.ntt.internal.Scratch;

/**
 * Splits a polynomial modulo Q into digits, its centred residues modulo each group of limbs, and
 * lifts them to QP in NTT form, one limb of QP at a time.
 */
final class ModUp {
  private final Ring ring;
  private final Ring extended;
  private final int limbsPerDigit;
  private final CenteredLift[] lifts;

  ModUp(Ring ring, Ring extended, int limbsPerDigit) {
    this.ring = ring;
    this.extended = extended;
    this.limbsPerDigit = limbsPerDigit;
    this.lifts = new CenteredLift[(ring.limbCount() - 1) / limbsPerDigit + 1];
    for (int i = 0; i < lifts.length; i++) {
      lifts[i] = CenteredLift.of(group(i), extended);
    }
  }

  int digitCount() {
    return lifts.length;
  }

  Ring group(int digit) {
    int first = digit * limbsPerDigit;
    return ring.limbs(first, first + groupSize(digit));
  }

  /** The work that all limbs share: each group of {@code x} in mixed radix, in scratch rows. */
  long[][] prepare(long[][] x, boolean ntt, Scratch scratch) {
    long[][] prepared = scratch.rows(x.length, ring.degree());
    if (ntt) {
      for (int j = 0; j < x.length; j++) {
        Rows.copy(x[j], prepared[j]);
        Internals.plan(ring, j).inverse(prepared[j]);
      }
    }
    for (int i = 0; i < lifts.length; i++) {
      lifts[i].digits(groupRows(ntt ? prepared : x, i, scratch), groupRows(prepared, i, scratch));
    }
    return prepared;
  }

  /**
   * Writes limb {@code j} of digit i into {@code out[i]}.
   *
   * @param evaluations the input, if it came in NTT form: a digit agrees with it on its own group
   */
  void limb(int j, long[][] prepared, long @Nullable [][] evaluations, long[][] out) {
    int known = -1;
    if (evaluations != null && j < evaluations.length) {
      known = j / limbsPerDigit;
      // First, since another digit may share this row of the input.
      Rows.copy(evaluations[j], out[known]);
    }
    try (Scratch scratch = Scratch.open()) {
      for (int i = 0; i < lifts.length; i++) {
        if (i != known) {
          lifts[i].limb(groupRows(prepared, i, scratch), j, out[i]);
          Internals.plan(extended, j).forward(out[i]);
        }
      }
    }
  }

  private int groupSize(int digit) {
    return Math.min(limbsPerDigit, ring.limbCount() - digit * limbsPerDigit);
  }

  private long[][] groupRows(long[][] rows, int digit, Scratch scratch) {
    return Rows.slice(rows, digit * limbsPerDigit, groupSize(digit), scratch);
  }
}
