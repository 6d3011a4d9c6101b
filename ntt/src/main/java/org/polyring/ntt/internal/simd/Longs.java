package org.polyring.ntt.internal.simd;

import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static org.polyring.ntt.internal.simd.Lanes.LONG;
import static org.polyring.ntt.internal.simd.Lanes.LONG_CLASS;

import jdk.incubator.vector.LongVector;
import org.polyring.ntt.internal.Reducer;

/** Arithmetic modulo q up to 2^61 on unsigned long lanes, where [0, 8q) still fits. */
public final class Longs {
  private static final long LOW_HALF = 0xFFFF_FFFFL;

  private Longs() {}

  /** From [-bound, bound) to [0, bound). */
  public static LongVector lift(LongVector x, LongVector bound) {
    x = LONG_CLASS.cast(x);
    return Lanes.NARROW
        ? x.add(x.lanewise(LSHR, 63).neg().and(bound))
        : x.add(bound, x.compare(LT, 0));
  }

  /** From [0, 2·bound) to [0, bound). */
  public static LongVector fold(LongVector x, LongVector bound) {
    LongVector less = LONG_CLASS.cast(x).sub(bound);
    return less.blend(x, less.compare(LT, 0));
  }

  /** From [0, 4q) to residues. Such values are below 2^63, so a signed comparison serves. */
  public static LongVector foldTwice(LongVector x, LongVector q) {
    x = LONG_CLASS.cast(x);
    LongVector q2 = LONG_CLASS.cast(q).add(q);
    x = x.sub(q2, x.compare(GE, q2));
    return x.sub(q, x.compare(GE, q));
  }

  /**
   * Congruent to x·w, in [0, 4q), for any x, a residue w and its Shoup quotient.
   *
   * <p>There is no vector multiply-high. Three products of halves give it at most 2 short, and JDK 25
   * turns each into one cheap instruction. They are spelt out, as C2 may not inline a helper's helper.
   */
  public static LongVector shoup(LongVector x, LongVector w, LongVector quotient, LongVector q) {
    x = LONG_CLASS.cast(x);
    quotient = LONG_CLASS.cast(quotient);
    LongVector xHigh = x.lanewise(LSHR, 32), high = quotient.lanewise(LSHR, 32);
    LongVector middle = x.and(LOW_HALF).mul(high).lanewise(LSHR, 32);
    middle = middle.add(xHigh.mul(quotient.and(LOW_HALF)).lanewise(LSHR, 32));
    return x.mul(w).sub(middle.add(xHigh.mul(high)).mul(q));
  }

  /**
   * Congruent to the product of two residues, in [0, 3q), with the reciprocal of {@link Reducer}
   * and the leading zeros of q - 1 as spare.
   *
   * <p>The estimate of 4ab/q is less than 7 short, so that of ab/q is less than 5/2 short.
   */
  public static LongVector barrett(
      LongVector a, LongVector b, LongVector spare, LongVector reciprocal, LongVector q) {
    a = LONG_CLASS.cast(a);
    reciprocal = LONG_CLASS.cast(reciprocal);
    LongVector x = a.lanewise(LSHL, spare),
        y = LONG_CLASS.cast(b).lanewise(LSHL, 3),
        mask = LONG.broadcast(LOW_HALF);
    // Two high words, each as in shoup: of x·y, and of that times the reciprocal.
    LongVector xHigh = x.lanewise(LSHR, 32), yHigh = y.lanewise(LSHR, 32);
    LongVector top = xHigh.mul(yHigh).add(xHigh.mul(y.and(mask)).lanewise(LSHR, 32));
    top = top.add(yHigh.mul(x.and(mask)).lanewise(LSHR, 32));
    LongVector topHigh = top.lanewise(LSHR, 32), high = reciprocal.lanewise(LSHR, 32);
    LongVector quotient =
        topHigh.mul(high).add(topHigh.mul(reciprocal.and(mask)).lanewise(LSHR, 32));
    quotient = quotient.add(high.mul(top.and(mask)).lanewise(LSHR, 32));
    return a.mul(b).sub(quotient.lanewise(LSHR, 2).mul(q));
  }
}
