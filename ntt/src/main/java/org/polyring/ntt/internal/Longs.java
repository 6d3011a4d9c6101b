package org.polyring.ntt.internal;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;

import jdk.incubator.vector.LongVector;

/** Arithmetic modulo q below 2^61 on unsigned long lanes, where 8q still fits. */
final class Longs {
  private static final long LOW_HALF = 0xFFFF_FFFFL;

  private Longs() {}

  /** From [-bound, bound) to [0, bound). */
  static LongVector lift(LongVector x, LongVector bound) {
    return x.add(bound, x.compare(LT, 0));
  }

  /** From [0, 2·bound) to [0, bound). */
  static LongVector fold(LongVector x, LongVector bound) {
    LongVector less = x.sub(bound);
    return less.blend(x, less.compare(LT, 0));
  }

  /** From [0, 4q) to residues. */
  static LongVector foldTwice(LongVector x, LongVector q) {
    return fold(fold(x, q.add(q)), q);
  }

  /**
   * The high word of x·y, at most 2 short. There is no vector multiply-high; JDK 25 turns these
   * products of halves into single cheap instructions.
   */
  static LongVector multiplyHigh(LongVector x, LongVector y) {
    LongVector xHigh = x.lanewise(LSHR, 32), yHigh = y.lanewise(LSHR, 32);
    return xHigh
        .mul(yHigh)
        .add(xHigh.mul(y.and(LOW_HALF)).lanewise(LSHR, 32))
        .add(yHigh.mul(x.and(LOW_HALF)).lanewise(LSHR, 32));
  }

  /** Congruent to x·w, in [0, 4q), for any x, a residue w and its Shoup quotient. */
  static LongVector shoup(LongVector x, LongVector w, LongVector quotient, LongVector q) {
    return x.mul(w).sub(multiplyHigh(x, quotient).mul(q));
  }

  /**
   * Congruent to the product of two residues, in [0, 3q), with the bits and reciprocal of {@link
   * Reducer}. The estimate of 4ab/q is less than 7 short, so that of ab/q is less than 5/2 short.
   */
  static LongVector barrett(
      LongVector a, LongVector b, int bits, LongVector reciprocal, LongVector q) {
    LongVector top = multiplyHigh(a.lanewise(LSHL, 64 - bits), b.lanewise(LSHL, 3));
    return a.mul(b).sub(multiplyHigh(top, reciprocal).lanewise(LSHR, 2).mul(q));
  }
}
