package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.simd.Doubles.ROUND;
import static org.polyring.ntt.internal.simd.Doubles.fromBits;
import static org.polyring.ntt.internal.simd.Doubles.toReal;
import static org.polyring.ntt.internal.simd.Doubles.toRealLess;
import static org.polyring.ntt.internal.simd.Lanes.COUNT;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLE;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLE_CLASS;
import static org.polyring.ntt.internal.simd.Lanes.LONG_CLASS;
import static org.polyring.ntt.internal.simd.Lanes.load;

import jdk.incubator.vector.DoubleVector;
import org.polyring.ntt.internal.Reducer;

/**
 * Lazy sums in double lanes that take three products at a time, with one reduction. Three streams
 * also come from memory faster than one does, which counts for keys that outgrow the caches.
 *
 * <p>Each loop adds terms from {@code first} on to the lazy sum in out, or starts the sum if {@code first} is 0.
 */
final class DoubleSums {
  static final int TERMS = 3;
  static final SumLoop PRODUCTS = DoubleSums::products, MULTIPLES = DoubleSums::multiples;
  static final SumLoop COMPACT = DoubleSums::compact, TWO_PRODUCTS = DoubleSums::twoProducts;

  private DoubleSums() {}

  /** Products of residues. The middle one is made negative, which keeps their sum below 2q². */
  private static void products(
      Reducer m, long[][] a, long[][] b, int first, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND);
    DoubleVector anchor = DOUBLE.broadcast(m.q * 0x1p52),
        roundPlusQ = DOUBLE.broadcast(ROUND + m.q);
    long[] a0 = a[first], a1 = a[first + 1], a2 = a[first + 2];
    long[] b0 = b[first], b1 = b[first + 1], b2 = b[first + 2];
    long keep = first == 0 ? 0 : -1;
    for (int j = from; j < to; j += COUNT) {
      DoubleVector x0 = toReal(load(a0, j), round), y0 = toReal(load(b0, j), round);
      DoubleVector x1 = toReal(load(a1, j), round), y1 = toRealLess(load(b1, j), roundPlusQ);
      DoubleVector x2 = toReal(load(a2, j), round), y2 = toReal(load(b2, j), round);
      DoubleVector c = fromBits(load(out, j).and(keep));
      LONG_CLASS
          .cast(sum(c, x0, y0, x1, y1, x2, y2, anchor, qInv, negQ, round).reinterpretAsLongs())
          .intoArray(out, j);
    }
  }

  /** The same for two terms, which fill up a sum that is no multiple of three. */
  private static void twoProducts(
      Reducer m, long[][] a, long[][] b, int first, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND);
    DoubleVector anchor = DOUBLE.broadcast(m.q * 0x1p52),
        roundPlusQ = DOUBLE.broadcast(ROUND + m.q);
    long[] a0 = a[first], a1 = a[first + 1], b0 = b[first], b1 = b[first + 1];
    long keep = first == 0 ? 0 : -1;
    for (int j = from; j < to; j += COUNT) {
      DoubleVector x0 = toReal(load(a0, j), round), y0 = toReal(load(b0, j), round);
      DoubleVector x1 = toReal(load(a1, j), round), y1 = toRealLess(load(b1, j), roundPlusQ);
      DoubleVector h0 = x0.fma(y0, anchor), h1 = x1.fma(y1, h0), high = h1.sub(anchor);
      DoubleVector low = fromBits(load(out, j).and(keep))
          .add(x0.fma(y0, anchor.sub(h0)))
          .add(x1.fma(y1, h0.sub(h1)));
      DoubleVector sum =
          high.add(low).fma(qInv, round).sub(round).fma(negQ, high).add(low);
      LONG_CLASS.cast(sum.reinterpretAsLongs()).intoArray(out, j);
    }
  }

  /**
   * As {@link #products}, where the rows of b have one length, and each entry stands for a run of
   * whole vectors. Terms past the end of the tables count as zero.
   */
  private static void compact(
      Reducer m, long[][] a, long[][] b, int first, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND);
    DoubleVector anchor = DOUBLE.broadcast(m.q * 0x1p52);
    int second = Math.min(first + 1, a.length - 1), third = Math.min(first + 2, a.length - 1);
    long[] a0 = a[first], a1 = a[second], a2 = a[third];
    long[] b0 = b[first], b1 = b[second], b2 = b[third];
    long q = m.q, keep = first == 0 ? 0 : -1;
    long has1 = (long) first - second, has2 = (long) second - third;
    int shift = Integer.numberOfTrailingZeros(out.length / b0.length);
    for (int j = from; j < to; j += COUNT) {
      int run = j >>> shift;
      DoubleVector x0 = toReal(load(a0, j), round), y0 = DOUBLE.broadcast((double) b0[run]);
      DoubleVector x1 = toReal(load(a1, j), round),
          y1 = DOUBLE.broadcast((double) ((b1[run] & has1) - q));
      DoubleVector x2 = toReal(load(a2, j), round),
          y2 = DOUBLE.broadcast((double) (b2[run] & has2));
      DoubleVector c = fromBits(load(out, j).and(keep));
      LONG_CLASS
          .cast(sum(c, x0, y0, x1, y1, x2, y2, anchor, qInv, negQ, round).reinterpretAsLongs())
          .intoArray(out, j);
    }
  }

  /** Entries below 2^50 times the residues in the only row of weights. */
  private static void multiples(
      Reducer m, long[][] a, long[][] weights, int first, long[] out, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / m.q),
        negQ = DOUBLE.broadcast((double) -m.q),
        round = DOUBLE.broadcast(ROUND);
    DoubleVector anchor = DOUBLE.broadcast(m.q * 0x1p52);
    long[] a0 = a[first], a1 = a[first + 1], a2 = a[first + 2], w = weights[0];
    DoubleVector y0 = DOUBLE.broadcast((double) m.center(w[first])),
        y1 = DOUBLE.broadcast((double) m.center(w[first + 1])),
        y2 = DOUBLE.broadcast((double) m.center(w[first + 2]));
    long keep = first == 0 ? 0 : -1;
    for (int j = from; j < to; j += COUNT) {
      DoubleVector x0 = toReal(load(a0, j), round);
      DoubleVector x1 = toReal(load(a1, j), round);
      DoubleVector x2 = toReal(load(a2, j), round);
      DoubleVector c = fromBits(load(out, j).and(keep));
      LONG_CLASS
          .cast(sum(c, x0, y0, x1, y1, x2, y2, anchor, qInv, negQ, round).reinterpretAsLongs())
          .intoArray(out, j);
    }
  }

  /**
   * Congruent to c plus the three products, and below q in size.
   *
   * <p>The products are added to an anchor of 2^52·q. The callers keep every partial sum within 5/8
   * and 3/2 of it, so the difference of two is exact, and a fused operation recovers what each
   * rounding lost. The total over q is below 2^51 in size, and its estimate is off by 2^-52 of that.
   */
  private static DoubleVector sum(
      DoubleVector c,
      DoubleVector x0,
      DoubleVector y0,
      DoubleVector x1,
      DoubleVector y1,
      DoubleVector x2,
      DoubleVector y2,
      DoubleVector anchor,
      DoubleVector qInv,
      DoubleVector negQ,
      DoubleVector round) {
    x0 = DOUBLE_CLASS.cast(x0);
    x1 = DOUBLE_CLASS.cast(x1);
    x2 = DOUBLE_CLASS.cast(x2);
    DoubleVector h0 = x0.fma(y0, anchor), h1 = x1.fma(y1, h0), h2 = x2.fma(y2, h1);
    DoubleVector low = DOUBLE_CLASS
        .cast(c)
        .add(x0.fma(y0, DOUBLE_CLASS.cast(anchor).sub(h0)))
        .add(x1.fma(y1, h0.sub(h1)))
        .add(x2.fma(y2, h1.sub(h2)));
    DoubleVector high = h2.sub(anchor);
    return high.add(low).fma(qInv, round).sub(round).fma(negQ, high).add(low);
  }
}
