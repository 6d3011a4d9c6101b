package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.simd.Doubles.ROUND;
import static org.polyring.ntt.internal.simd.Doubles.load;
import static org.polyring.ntt.internal.simd.Doubles.reduce;
import static org.polyring.ntt.internal.simd.Doubles.store;
import static org.polyring.ntt.internal.simd.Doubles.toReal;
import static org.polyring.ntt.internal.simd.Doubles.toSigned;
import static org.polyring.ntt.internal.simd.Lanes.COUNT;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLE;

import jdk.incubator.vector.DoubleVector;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.simd.Lanes;

/**
 * The vector loops of {@link RealCombination}. They add products to an anchor, as {@link DoubleSums} do.
 *
 * <p>An entry is at most 2^49 in size and a weight q/2, so four products move the anchor by a quarter at
 * most. Each rounding then loses less than 2^49, and less than q. The centred weights are the only
 * row of their table. The last term of a loop may lie past its end, and then counts as zero.
 */
final class RealSums {
  static final SumLoop FIRST_FOUR = RealSums::firstFour;
  static final SumLoop NEXT_FOUR = RealSums::nextFour, NEXT_TWO = RealSums::nextTwo;
  static final Loop CENTER = (m, a, b, c, w, out, from, to) -> center(m, a, out, from, to);

  private RealSums() {}

  /**
   * Starts a sum of reals below 3·2^50 in size. Its quotient does not wait for what the roundings lost: a
   * processor overlaps short chains of operations far better than long ones.
   */
  private static void firstFour(
      Reducer m, long[][] a, long[][] weights, int first, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND),
        anchor = DOUBLE.broadcast(m.q * 0x1p52);
    long[] a0 = a[first], a1 = a[first + 1], a2 = a[first + 2], a3 = a[first + 3], w = weights[0];
    DoubleVector y0 = DOUBLE.broadcast((double) w[first]),
        y1 = DOUBLE.broadcast((double) w[first + 1]),
        y2 = DOUBLE.broadcast((double) w[first + 2]),
        y3 = DOUBLE.broadcast((double) w[first + 3]);
    for (int j = from; j < to; j += COUNT) {
      DoubleVector x0 = load(a0, j), x1 = load(a1, j), x2 = load(a2, j), x3 = load(a3, j);
      DoubleVector h0 = x0.fma(y0, anchor), h1 = x1.fma(y1, h0);
      DoubleVector h2 = x2.fma(y2, h1), h3 = x3.fma(y3, h2), high = h3.sub(anchor);
      DoubleVector low = x0.fma(y0, anchor.sub(h0))
          .add(x1.fma(y1, h0.sub(h1)))
          .add(x2.fma(y2, h1.sub(h2)))
          .add(x3.fma(y3, h2.sub(h3)));
      store(high.fma(qInv, round).sub(round).fma(negQ, high).add(low), out, j);
    }
  }

  /** Adds to such a sum, and leaves signed longs of 3q/4 and a rounding error in size. */
  private static void nextFour(
      Reducer m, long[][] a, long[][] weights, int first, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND),
        anchor = DOUBLE.broadcast(m.q * 0x1p52);
    long[] a0 = a[first], a1 = a[first + 1], a2 = a[first + 2], w = weights[0];
    long[] a3 = a[Math.min(first + 3, w.length - 1)];
    DoubleVector y0 = DOUBLE.broadcast((double) w[first]),
        y1 = DOUBLE.broadcast((double) w[first + 1]),
        y2 = DOUBLE.broadcast((double) w[first + 2]),
        y3 = DOUBLE.broadcast(weightOrZero(w, first + 3));
    for (int j = from; j < to; j += COUNT) {
      DoubleVector x0 = load(a0, j), x1 = load(a1, j), x2 = load(a2, j), x3 = load(a3, j);
      DoubleVector h0 = x0.fma(y0, anchor), h1 = x1.fma(y1, h0);
      DoubleVector h2 = x2.fma(y2, h1), h3 = x3.fma(y3, h2), high = h3.sub(anchor);
      DoubleVector low = load(out, j)
          .add(x0.fma(y0, anchor.sub(h0)))
          .add(x1.fma(y1, h0.sub(h1)))
          .add(x2.fma(y2, h1.sub(h2)))
          .add(x3.fma(y3, h2.sub(h3)));
      DoubleVector sum =
          high.add(low).fma(qInv, round).sub(round).fma(negQ, high).add(low);
      toSigned(sum, round).intoArray(out, j);
    }
  }

  /** As {@link #nextFour}. */
  private static void nextTwo(
      Reducer m, long[][] a, long[][] weights, int first, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND),
        anchor = DOUBLE.broadcast(m.q * 0x1p52);
    long[] w = weights[0], a0 = a[first], a1 = a[Math.min(first + 1, w.length - 1)];
    DoubleVector y0 = DOUBLE.broadcast((double) w[first]),
        y1 = DOUBLE.broadcast(weightOrZero(w, first + 1));
    for (int j = from; j < to; j += COUNT) {
      DoubleVector x0 = load(a0, j), x1 = load(a1, j);
      DoubleVector h0 = x0.fma(y0, anchor), h1 = x1.fma(y1, h0), high = h1.sub(anchor);
      DoubleVector low = load(out, j).add(x0.fma(y0, anchor.sub(h0))).add(x1.fma(y1, h0.sub(h1)));
      DoubleVector sum =
          high.add(low).fma(qInv, round).sub(round).fma(negQ, high).add(low);
      toSigned(sum, round).intoArray(out, j);
    }
  }

  /** For an odd q, a/q is 2^-51 or more from a half, which is more than the error of the quotient. */
  private static void center(Reducer m, long[] a, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND);
    for (int j = from; j < to; j += COUNT) {
      store(reduce(toReal(Lanes.load(a, j), round), qInv, negQ, round), out, j);
    }
  }

  /** A weight, or zero past the end. It has no branch, which the drills would have to take. */
  private static double weightOrZero(long[] weights, int i) {
    long present = ((long) i - weights.length) >> 63;
    return (double) (weights[Math.min(i, weights.length - 1)] & present);
  }
}
