package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.simd.Lanes.COUNT;
import static org.polyring.ntt.internal.simd.Lanes.LONG;
import static org.polyring.ntt.internal.simd.Lanes.LONG_CLASS;
import static org.polyring.ntt.internal.simd.Lanes.load;
import static org.polyring.ntt.internal.simd.Longs.barrett;
import static org.polyring.ntt.internal.simd.Longs.foldTwice;
import static org.polyring.ntt.internal.simd.Longs.lift;
import static org.polyring.ntt.internal.simd.Longs.shoup;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import org.polyring.ntt.internal.Reducer;

/**
 * Elementwise loops in long lanes, for q in (2^50, 2^61] and whole vectors. Lazy sums are plain
 * residues. The scaling loops take any entries.
 */
final class LongLoops {
  private LongLoops() {}

  static Loop of(Op op) {
    return switch (op) {
      case MULTIPLY -> (m, a, b, c, w, out, from, to) -> multiply(m, a, b, out, from, to);
      case MULTIPLY_ADD -> LongLoops::multiplyAdd;
      case LAZY_MULTIPLY_ADD ->
        (m, a, b, c, w, out, from, to) -> multiplyAdd(m, a, b, c, 1, out, from, to);
      case SCALE, LAZY_SCALE -> (m, a, b, c, w, out, from, to) -> scale(m, a, w, out, from, to);
      case SCALE_ADD, LAZY_SCALE_ADD ->
        (m, a, b, c, w, out, from, to) -> scaleAdd(m, a, w, c, out, from, to);
      case REDUCE, SETTLE ->
        (m, a, b, c, w, out, from, to) -> ScalarLoops.run(op, m, a, b, c, w, out, from, to);
    };
  }

  private static void multiply(Reducer m, long[] a, long[] b, long[] out, int from, int to) {
    LongVector q = LONG.broadcast(m.q), reciprocal = LONG.broadcast(m.reciprocal);
    LongVector spare = LONG.broadcast(Long.SIZE - m.bits);
    for (int j = from; j < to; j += COUNT) {
      foldTwice(barrett(load(a, j), load(b, j), spare, reciprocal, q), q).intoArray(out, j);
    }
  }

  /** To subtract p, it adds 3q - p: the bits of p flipped, plus 3q + 1. */
  private static void multiplyAdd(
      Reducer m, long[] a, long[] b, long[] c, long sign, long[] out, int from, int to) {
    LongVector q = LONG.broadcast(m.q), reciprocal = LONG.broadcast(m.reciprocal);
    LongVector spare = LONG.broadcast(Long.SIZE - m.bits);
    LongVector flip = LONG.broadcast(sign >> 63),
        offset = LONG.broadcast((sign >> 63) & (3 * m.q + 1));
    for (int j = from; j < to; j += COUNT) {
      LongVector product = barrett(load(a, j), load(b, j), spare, reciprocal, q);
      LongVector term = product.lanewise(VectorOperators.XOR, flip).add(offset);
      // Without the cast, JDK 17 boxes eight lanes here once other widths have been used.
      LONG_CLASS.cast(foldTwice(term.add(load(c, j)), q)).intoArray(out, j);
    }
  }

  private static void scale(Reducer m, long[] a, long w, long[] out, int from, int to) {
    LongVector q = LONG.broadcast(m.q),
        y = LONG.broadcast(w),
        quotient = LONG.broadcast(m.quotient(w));
    for (int j = from; j < to; j += COUNT) {
      foldTwice(shoup(load(a, j), y, quotient, q), q).intoArray(out, j);
    }
  }

  private static void scaleAdd(
      Reducer m, long[] a, long w, long[] c, long[] out, int from, int to) {
    long negated = m.subtract(0, w);
    LongVector q = LONG.broadcast(m.q),
        y = LONG.broadcast(negated),
        quotient = LONG.broadcast(m.quotient(negated));
    for (int j = from; j < to; j += COUNT) {
      LongVector term = foldTwice(shoup(load(a, j), y, quotient, q), q);
      lift(load(c, j).sub(term), q).intoArray(out, j);
    }
  }
}
