package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.simd.Doubles.ROUND;
import static org.polyring.ntt.internal.simd.Doubles.multiplyToLong;
import static org.polyring.ntt.internal.simd.Doubles.shoupToLong;
import static org.polyring.ntt.internal.simd.Doubles.store;
import static org.polyring.ntt.internal.simd.Doubles.toReal;
import static org.polyring.ntt.internal.simd.Doubles.toResidue;
import static org.polyring.ntt.internal.simd.Lanes.COUNT;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLE;
import static org.polyring.ntt.internal.simd.Lanes.LONG;
import static org.polyring.ntt.internal.simd.Lanes.LONGS;
import static org.polyring.ntt.internal.simd.Lanes.LONG_CLASS;
import static org.polyring.ntt.internal.simd.Lanes.load;
import static org.polyring.ntt.internal.simd.Longs.lift;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.simd.Doubles;

/**
 * Elementwise loops in double lanes, for q up to 2^50 and whole vectors. Lazy sums are doubles
 * below q in size. Constants are centred, so the scaling loops take any entries in [0, 2^51).
 */
final class DoubleLoops {
  private DoubleLoops() {}

  static Loop of(Op op) {
    return switch (op) {
      case REDUCE -> (m, a, b, c, w, out, from, to) -> reduce(m, a, out, from, to);
      case MULTIPLY -> (m, a, b, c, w, out, from, to) -> multiply(m, a, b, out, from, to);
      case MULTIPLY_ADD -> DoubleLoops::multiplyAdd;
      case SCALE -> (m, a, b, c, w, out, from, to) -> scale(m, a, w, out, from, to);
      case SCALE_ADD -> (m, a, b, c, w, out, from, to) -> scaleAdd(m, a, w, c, out, from, to);
      case LAZY_SCALE -> (m, a, b, c, w, out, from, to) -> lazyScale(m, a, w, out, from, to);
      case LAZY_SCALE_ADD ->
        (m, a, b, c, w, out, from, to) -> lazyScaleAdd(m, a, w, c, out, from, to);
      case LAZY_MULTIPLY_ADD ->
        (m, a, b, c, w, out, from, to) -> lazyMultiplyAdd(m, a, b, c, out, from, to);
      case SETTLE -> (m, a, b, c, w, out, from, to) -> settle(m, a, w, out, from, to);
    };
  }

  /** A long is its signed high half times 2^32, plus its low half. */
  private static void reduce(Reducer m, long[] a, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND);
    DoubleVector radix = DOUBLE.broadcast((double) m.center(m.reduce(1L << 32)));
    for (int j = from; j < to; j += COUNT) {
      LongVector x = load(a, j);
      DoubleVector high = toReal(x.lanewise(VectorOperators.ASHR, 32), round);
      DoubleVector low = toReal(x.and(0xFFFF_FFFFL), round);
      toResidue(Doubles.multiplyAdd(high, radix, low, qInv, negQ, round), negQ, round)
          .intoArray(out, j);
    }
  }

  /**
   * Loads one turn ahead. Arrays of 2^k entries often lie a few bytes more than whole pages apart,
   * and x86 makes a load wait for an earlier store to the same place in another page.
   */
  private static void multiply(Reducer m, long[] a, long[] b, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        q = DOUBLE.broadcast((double) m.q),
        round = DOUBLE.broadcast(ROUND);
    LongVector modulus = LONG.broadcast(m.q);
    LongVector nextA = LongVector.fromArray(LONGS, a, from),
        nextB = LongVector.fromArray(LONGS, b, from);
    for (int j = from; j < to - COUNT; j += COUNT) {
      DoubleVector x = toReal(LONG_CLASS.cast(nextA), round);
      DoubleVector y = toReal(LONG_CLASS.cast(nextB), round);
      nextA = load(a, j + COUNT);
      nextB = load(b, j + COUNT);
      lift(multiplyToLong(x, y, qInv, q, round), modulus).intoArray(out, j);
    }
    ScalarLoops.run(Op.MULTIPLY, m, a, b, a, 0, out, to - COUNT, to);
  }

  private static void multiplyAdd(
      Reducer m, long[] a, long[] b, long[] c, long w, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND);
    DoubleVector sign = DOUBLE.broadcast((double) w);
    for (int j = from; j < to; j += COUNT) {
      DoubleVector x = toReal(load(a, j), round), y = toReal(load(b, j), round).mul(sign);
      DoubleVector sum = Doubles.multiplyAdd(x, y, toReal(load(c, j), round), qInv, negQ, round);
      toResidue(sum, negQ, round).intoArray(out, j);
    }
  }

  private static void scale(Reducer m, long[] a, long w, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        q = DOUBLE.broadcast((double) m.q),
        round = DOUBLE.broadcast(ROUND);
    LongVector modulus = LONG.broadcast(m.q);
    DoubleVector y = DOUBLE.broadcast((double) m.center(w)), negY = y.neg();
    for (int j = from; j < to; j += COUNT) {
      DoubleVector x = toReal(load(a, j), round);
      lift(shoupToLong(x, y, negY, qInv, q, round), modulus).intoArray(out, j);
    }
  }

  private static void scaleAdd(
      Reducer m, long[] a, long w, long[] c, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        q = DOUBLE.broadcast((double) m.q),
        round = DOUBLE.broadcast(ROUND);
    LongVector modulus = LONG.broadcast(m.q);
    DoubleVector y = DOUBLE.broadcast((double) -m.center(w)), negY = y.neg();
    for (int j = from; j < to; j += COUNT) {
      DoubleVector x = toReal(load(a, j), round);
      LongVector negated = lift(shoupToLong(x, y, negY, qInv, q, round), modulus);
      lift(load(c, j).sub(negated), modulus).intoArray(out, j);
    }
  }

  private static void lazyScale(Reducer m, long[] a, long w, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND);
    DoubleVector y = DOUBLE.broadcast((double) m.center(w)), negY = y.neg();
    for (int j = from; j < to; j += COUNT) {
      store(Doubles.multiply(toReal(load(a, j), round), y, negY, qInv, negQ, round), out, j);
    }
  }

  private static void lazyScaleAdd(
      Reducer m, long[] a, long w, long[] c, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND);
    DoubleVector y = DOUBLE.broadcast((double) m.center(w));
    for (int j = from; j < to; j += COUNT) {
      DoubleVector x = toReal(load(a, j), round);
      store(Doubles.multiplyAdd(x, y, Doubles.load(c, j), qInv, negQ, round), out, j);
    }
  }

  private static void lazyMultiplyAdd(
      Reducer m, long[] a, long[] b, long[] c, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND);
    for (int j = from; j < to; j += COUNT) {
      DoubleVector x = toReal(load(a, j), round), y = toReal(load(b, j), round);
      store(Doubles.multiplyAdd(x, y, Doubles.load(c, j), qInv, negQ, round), out, j);
    }
  }

  private static void settle(Reducer m, long[] a, long w, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND);
    DoubleVector y = DOUBLE.broadcast((double) w);
    for (int j = from; j < to; j += COUNT) {
      DoubleVector sum = Doubles.reduce(Doubles.load(a, j).add(y), qInv, negQ, round);
      toResidue(sum, negQ, round).intoArray(out, j);
    }
  }
}
