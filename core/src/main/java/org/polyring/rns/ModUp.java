package org.polyring.rns;

import java.math.BigInteger;
import org.polyring.internal.Workers;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.NttOps;
import org.polyring.internal.plan.Operands;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.transform.Transforms;

/**
 * Splits a polynomial modulo Q into digits, its centred residues modulo each group of limbs, and
 * lifts them to QP in NTT form, one limb of QP at a time.
 */
final class ModUp {
  private static final long[][] NO_ROWS = {};

  final Basis extended;
  final Workers workers;
  private final Basis basis;
  private final int limbsPerDigit;
  private final NttOps ntt;
  private final CenteredLift[] lifts;
  private final Idle<Input> idle = new Idle<>(Input::new);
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
    try (Input input = prepare(x, form, scratch)) {
      workers.forEach(extended.size(), Input::writeLimb, input, out);
    }
  }

  /** The work that all limbs share: each group of x in mixed radix. */
  Input prepare(long[][] x, Form form, Scratch scratch) {
    announce();
    long[][] radix = scratch.rows(x.length, basis.degree()), coefficients = x;
    if (form == Form.EVALUATIONS) {
      ntt.inverse(x, radix);
      coefficients = radix;
    }
    workers.forEach(lifts.length, ModUp::prepareGroup, this, coefficients, radix);
    Input input = idle.take();
    input.x = x;
    input.form = form;
    input.radix = radix;
    return input;
  }

  private void prepareGroup(int digit, long[][] x, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      lifts[digit].toMixedRadix(groupRows(x, digit, scratch), groupRows(out, digit, scratch));
    }
  }

  private long[][] groupRows(long[][] rows, int digit, Scratch scratch) {
    return Operands.slice(rows, digit * limbsPerDigit, lifts[digit].from.size(), scratch);
  }

  /** A polynomial that is ready to give any limb of its digits. */
  final class Input implements AutoCloseable {
    private long[][] x = NO_ROWS;
    private Form form = Form.COEFFICIENTS;
    private long[][] radix = NO_ROWS;

    /** The form that the polynomial came in. */
    Form form() {
      return form;
    }

    /** Limb j of each digit, to be read only: one of them may be the polynomial's own row. */
    long[][] limb(int j, Scratch scratch) {
      long[][] digits = scratch.table(lifts.length);
      for (int i = 0; i < digits.length; i++) {
        digits[i] = isOwnRow(i, j) ? x[j] : lift(i, j, scratch.row(basis.degree()), scratch);
      }
      return digits;
    }

    /** Writes limb j of each digit into a table of digits. */
    private void writeLimb(int j, long[][] table) {
      try (Scratch scratch = Scratch.open()) {
        long[][] digits = Operands.limbs(table, extended.size(), j, 1, scratch);
        int own = j / limbsPerDigit;
        if (isOwnRow(own, j)) {
          // First, since another digit may share this row of the input.
          System.arraycopy(x[j], 0, digits[own], 0, basis.degree());
        }
        for (int i = 0; i < digits.length; i++) {
          if (!isOwnRow(i, j)) {
            lift(i, j, digits[i], scratch);
          }
        }
      }
    }

    /** A digit agrees with the polynomial on its own group, so those evaluations are known. */
    private boolean isOwnRow(int digit, int j) {
      return form == Form.EVALUATIONS && j < basis.size() && digit == j / limbsPerDigit;
    }

    private long[] lift(int digit, int j, long[] out, Scratch scratch) {
      lifts[digit].limb(j, groupRows(radix, digit, scratch), Form.EVALUATIONS, out);
      return out;
    }

    @Override
    public void close() {
      x = NO_ROWS;
      radix = NO_ROWS;
      idle.giveBack(this);
    }
  }
}
