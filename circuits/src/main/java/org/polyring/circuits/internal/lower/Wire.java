package org.polyring.circuits.internal.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.Range;

/**
 * A vector on its way through the circuit, as a linear form in registers: its terms plus its offset. Linear
 * steps only change the form, so any number of them takes one level, or none.
 *
 * <p>The padding of a register acts like further values. It is never read, but it keeps to the range.
 *
 * @param range holds the true values
 */
public record Wire(int length, List<Term> terms, Numbers offset, Range range, Uncertainty error) {
  /** Weights times a vector in registers, or times a matrix times it. One register can serve all chunks. */
  record Term(
      Numbers weights,
      List<Integer> registers,
      int length,
      @Nullable Matrix matrix) {
    int register(int chunk) {
      return registers.get(length == 1 ? 0 : chunk);
    }

    boolean isScalar() {
      return matrix == null && weights.isSingle();
    }

    Term with(Numbers other) {
      return new Term(other, registers, length, matrix);
    }
  }

  /** A vector that lies in registers. */
  static Wire held(
      int length, List<Integer> registers, Frame frame, Range range, Uncertainty error) {
    var term = new Term(Numbers.of(frame.factor()), registers, length, null);
    return new Wire(length, List.of(term), Numbers.of(frame.pivot()), range, error);
  }

  /** Whether this lies in registers of its own length, which then have a {@link #frame}. */
  boolean isHeld() {
    Term first = terms.get(0);
    return terms.size() == 1
        && first.isScalar()
        && first.length == length
        && first.weights.at(0) != 0
        && offset.isSingle();
  }

  Frame frame() {
    return new Frame(terms.get(0).weights.at(0), offset.at(0));
  }

  List<Integer> registers() {
    return terms.get(0).registers;
  }

  public boolean hasMatrix() {
    return terms.stream().anyMatch(term -> term.matrix != null);
  }

  /** How far a computed value can be from a pivot. */
  double reach(double pivot) {
    return Math.max(range.high() - pivot, pivot - range.low()) + error.bound();
  }

  Wire with(Uncertainty other) {
    return new Wire(length, terms, offset, range, other);
  }

  /** With the range that its step has proved, and the roundings of doubles in that step. */
  public Wire within(Range proved) {
    var rounding = Uncertainty.ofBias(0x1p-50 * proved.magnitude());
    return new Wire(length, terms, offset, proved, error.plus(rounding));
  }

  /** Weights times this, plus a shift. */
  public Wire affine(Numbers weights, Numbers shift) {
    Range factors = weights.range();
    return new Wire(
        length,
        terms.stream().map(term -> term.with(term.weights.times(weights))).toList(),
        offset.times(weights).plus(shift),
        Ranges.sum(Ranges.product(range, factors), shift.range()),
        error.times(factors.magnitude()));
  }

  /** This plus another of the same length. */
  public Wire plus(Wire other) {
    List<Term> sum = new ArrayList<>(terms);
    for (Term term : other.terms) {
      int i = 0;
      while (i < sum.size()
          && !(sum.get(i).registers.equals(term.registers)
              && Objects.equals(sum.get(i).matrix, term.matrix))) {
        i++;
      }
      if (i < sum.size()) {
        sum.set(i, term.with(term.weights.plus(sum.get(i).weights)));
      } else {
        sum.add(term);
      }
    }
    return new Wire(
        length,
        sum,
        offset.plus(other.offset),
        Ranges.sum(range, other.range),
        error.plus(other.error));
  }
}
