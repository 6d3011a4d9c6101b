package org.polyring.ntt.internal.transform;

import static org.polyring.ntt.internal.simd.Doubles.ROUND;
import static org.polyring.ntt.internal.simd.Doubles.fromBits;
import static org.polyring.ntt.internal.simd.Doubles.load;
import static org.polyring.ntt.internal.simd.Doubles.multiply;
import static org.polyring.ntt.internal.simd.Doubles.reduce;
import static org.polyring.ntt.internal.simd.Doubles.shoup;
import static org.polyring.ntt.internal.simd.Doubles.shoupToLong;
import static org.polyring.ntt.internal.simd.Doubles.store;
import static org.polyring.ntt.internal.simd.Doubles.toReal;
import static org.polyring.ntt.internal.simd.Doubles.toResidue;
import static org.polyring.ntt.internal.simd.Lanes.COUNT;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLE;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLES;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLE_CLASS;
import static org.polyring.ntt.internal.simd.Lanes.LONG;
import static org.polyring.ntt.internal.simd.Lanes.LONGS;
import static org.polyring.ntt.internal.simd.Lanes.LONG_CLASS;
import static org.polyring.ntt.internal.simd.Lanes.high;
import static org.polyring.ntt.internal.simd.Lanes.loadAlternate;
import static org.polyring.ntt.internal.simd.Lanes.low;
import static org.polyring.ntt.internal.simd.Lanes.storeInOrder;
import static org.polyring.ntt.internal.simd.Lanes.storeZipped;
import static org.polyring.ntt.internal.simd.Longs.lift;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import org.polyring.ntt.internal.platform.LaneType;
import org.polyring.ntt.internal.simd.Doubles;
import org.polyring.ntt.internal.simd.Lanes;

/**
 * Butterflies in double lanes, for q below 2^50.
 *
 * <p>Sizes are in units of q. Twiddles are centred, so a product with a value of size X, which must
 * be below 4, has size M(X) = 1/2 + X/8.
 *
 * <p>A vector stays in a register only if C2 inlines every method that it passes through. After
 * about 55 vector operations C2 inlines the Vector API's own methods and no others. So the long
 * passes spell out their last products and reductions, which are those of {@link Doubles}. Outside
 * the inner loop no vector comes from a helper: C2 may find that call too rare to inline.
 */
final class DoubleButterflies implements Butterflies {
  private static final VectorMask<Double> UPPER_HALF = Lanes.traded(COUNT / 2).cast(DOUBLES);

  /**
   * Whether the lane stages take each twiddle as two factors: that of the leaf's first node, and one
   * from the start of the table. They would otherwise read 7/8 of the table, which with many primes is
   * in no cache. Eight lanes wait longer for that than for one more product; fewer lanes do not.
   */
  private static final boolean FACTORED = COUNT == 8;

  /** The sign of x² in a left and in a right child. */
  private static final double[] SIGNS = {1, -1, 1, -1, 1, -1, 1, -1};

  @Override
  public Shape shape() {
    return VectorTransforms.shape(LaneType.DOUBLE, COUNT);
  }

  @Override
  public Pass pass(Step step, int stageSpan) {
    return switch (step) {
      case FORWARD_FIRST -> (r, a, in, from, to, span, s) -> forwardFirst(r, in, a);
      case FORWARD2 -> (r, a, b, from, to, span, s) -> forward2(r, a, from, to, span);
      case FORWARD4 -> (r, a, b, from, to, span, s) -> forward4(r, a, from, to, span);
      case FORWARD4_FLAT -> (r, a, b, from, to, span, s) -> forward4Flat(r, a, from, to);
      case FORWARD_LANES ->
        stageSpan == 8 // A constant span spares the loop its bounds checks.
            ? (r, a, b, from, to, span, s) -> forwardLanes(r, a, from, to, 8)
            : (r, a, b, from, to, span, s) -> forwardLanes(r, a, from, to, 4);
      case FORWARD_LAST -> (r, a, b, from, to, span, s) -> forwardLast(r, a, from, to);
      case CANONICAL -> (r, a, b, from, to, span, s) -> canonical(r, a, from, to);
      case PAIR -> (r, a, b, from, to, span, s) -> pair(r, a, from, to);
      case BASE_CASE -> (r, a, b, from, to, span, s) -> baseCase(r, a, b, from, to);
      case INVERSE_FIRST -> (r, a, in, from, to, span, s) -> inverseFirst(r, in, a, from, to);
      case INVERSE_LANES ->
        stageSpan == 8
            ? (r, a, b, from, to, span, s) -> inverseLanes(r, a, from, to, 8)
            : (r, a, b, from, to, span, s) -> inverseLanes(r, a, from, to, 4);
      case INVERSE4_FLAT -> (r, a, b, from, to, span, s) -> inverse4Flat(r, a, from, to);
      case INVERSE4 -> (r, a, b, from, to, span, s) -> inverse4(r, a, from, to, span);
      case INVERSE2 -> (r, a, b, from, to, span, s) -> inverse2(r, a, from, to, span);
      case INVERSE_LAST -> (r, a, b, from, to, span, scale) -> inverseLast(r, a, scale);
      case POINTWISE -> throw new AssertionError(step);
    };
  }

  /** As {@link Lanes#loadRepeated}. */
  private static DoubleVector twiddlesAt(double[] table, int m, VectorShuffle<Long> repeat) {
    if (COUNT < 8) {
      DoubleVector first = DOUBLE.broadcast(table[m]);
      return Lanes.NARROW ? first : first.blend(DOUBLE.broadcast(table[m + 1]), UPPER_HALF);
    }
    DoubleVector all = DOUBLE_CLASS.cast(DoubleVector.fromArray(DOUBLES, table, m));
    LongVector bits = LONG_CLASS.cast(all.reinterpretAsLongs());
    return DOUBLE_CLASS.cast(bits.rearrange(repeat).reinterpretAsDoubles());
  }

  /** Where a lane stage starts to read its table, if its first node is m. */
  private static int start(int m) {
    return FACTORED ? 0 : m;
  }

  /** y, times the factor that all twiddles of a lane stage share. Sizes from 4/7 up do not grow. */
  private static DoubleVector timesShared(
      DoubleVector y, DoubleVector c, DoubleVector qInv, DoubleVector negQ, DoubleVector round) {
    return FACTORED ? shoup(y, c, DOUBLE_CLASS.cast(c).neg(), qInv, negQ, round) : y;
  }

  /** Longs below 1 in size, to 1 + M(1). */
  private static void forwardFirst(Twiddles twiddles, long[] in, long[] a) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    DoubleVector w = DOUBLE.broadcast(twiddles.forward.real()[twiddles.node(0, twiddles.degree)]),
        negW = w.neg();
    for (int j = 0, t = twiddles.degree / 2; j < t; j += COUNT) {
      DoubleVector x = toReal(Lanes.load(in, j), round), y = toReal(Lanes.load(in, j + t), round);
      y = shoup(y, w, negW, qInv, negQ, round);
      store(x.add(y), a, j);
      store(x.sub(y), a, j + t);
    }
  }

  /** X to X + M(X). A radix-4 pass, or the end of the transform, reduces next. */
  private static void forward2(Twiddles twiddles, long[] a, int from, int to, int span) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    for (int m = twiddles.node(from, span); from < to; from += span, m++) {
      DoubleVector w = DOUBLE.broadcast(twiddles.forward.real()[m]), negW = w.neg();
      for (int j = from, t = span / 2; j < from + t; j += COUNT) {
        DoubleVector x = load(a, j);
        DoubleVector y = shoup(load(a, j + t), w, negW, qInv, negQ, round);
        store(x.add(y), a, j);
        store(x.sub(y), a, j + t);
      }
    }
  }

  /**
   * X to 1/2 + M(X) + M(X + M(X)). Only x0 escapes every product, so only x0 is reduced.
   *
   * <p>Two more products wait for that of x3, so it is taken one turn ahead. The loop runs downwards
   * to keep the last, unused look ahead inside the block.
   */
  private static void forward4(Twiddles twiddles, long[] a, int from, int to, int span) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    double[] table = twiddles.forward.real();
    int t = span / 4;
    for (int m = twiddles.node(from, span); from < to; from += span, m++) {
      DoubleVector w = DOUBLE.broadcast(table[m]),
          u = DOUBLE.broadcast(table[2 * m]),
          v = DOUBLE.broadcast(table[2 * m + 1]);
      DoubleVector negW = w.neg(), negU = u.neg(), negV = v.neg();
      LongVector last = LONG_CLASS.cast(LongVector.fromArray(LONGS, a, from + span - COUNT));
      DoubleVector x3 = DOUBLE_CLASS.cast(last.reinterpretAsDoubles());
      DoubleVector h = x3.mul(w);
      x3 = x3.fma(w.mul(qInv), round).sub(round).fma(negQ, h).sub(x3.fma(negW, h));
      for (int j = from + t - COUNT; j >= from; j -= COUNT) {
        DoubleVector x0 = load(a, j), x1 = load(a, j + t), x2 = load(a, j + 2 * t);
        x3 = DOUBLE_CLASS.cast(x3);
        DoubleVector next = shoup(load(a, j + 3 * t - COUNT), w, negW, qInv, negQ, round);
        x2 = shoup(x2, w, negW, qInv, negQ, round);
        x0 = x0.fma(qInv, round).sub(round).fma(negQ, x0);
        DoubleVector y0 = x0.add(x2), y1 = x1.add(x3), h1 = y1.mul(u);
        DoubleVector y2 = x0.sub(x2), y3 = x1.sub(x3), h3 = y3.mul(v);
        y1 = y1.fma(u.mul(qInv), round).sub(round).fma(negQ, h1).sub(y1.fma(negU, h1));
        y3 = y3.fma(v.mul(qInv), round).sub(round).fma(negQ, h3).sub(y3.fma(negV, h3));
        LONG_CLASS.cast(y0.add(y1).reinterpretAsLongs()).intoArray(a, j);
        LONG_CLASS.cast(y0.sub(y1).reinterpretAsLongs()).intoArray(a, j + t);
        LONG_CLASS.cast(y2.add(y3).reinterpretAsLongs()).intoArray(a, j + 2 * t);
        LONG_CLASS.cast(y2.sub(y3).reinterpretAsLongs()).intoArray(a, j + 3 * t);
        x3 = next;
      }
    }
  }

  /** As {@link #forward4}. An inner loop that turns once would cost more than its body. */
  private static void forward4Flat(Twiddles twiddles, long[] a, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    double[] table = twiddles.forward.real();
    int t = COUNT;
    for (int j = from, m = twiddles.node(from, 4 * t); j < to; j += 4 * t, m++) {
      DoubleVector w = DOUBLE.broadcast(table[m]),
          u = DOUBLE.broadcast(table[2 * m]),
          v = DOUBLE.broadcast(table[2 * m + 1]),
          negW = w.neg();
      DoubleVector x3 = shoup(load(a, j + 3 * t), w, negW, qInv, negQ, round);
      DoubleVector x2 = shoup(load(a, j + 2 * t), w, negW, qInv, negQ, round);
      DoubleVector x1 = load(a, j + t), x0 = reduce(load(a, j), qInv, negQ, round);
      DoubleVector y0 = x0.add(x2), y1 = x1.add(x3), h1 = y1.mul(u);
      DoubleVector y2 = x0.sub(x2), y3 = x1.sub(x3), h3 = y3.mul(v);
      y1 = y1.fma(u.mul(qInv), round).sub(round).fma(negQ, h1).sub(y1.fma(u.neg(), h1));
      y3 = y3.fma(v.mul(qInv), round).sub(round).fma(negQ, h3).sub(y3.fma(v.neg(), h3));
      LONG_CLASS.cast(y0.add(y1).reinterpretAsLongs()).intoArray(a, j);
      LONG_CLASS.cast(y0.sub(y1).reinterpretAsLongs()).intoArray(a, j + t);
      LONG_CLASS.cast(y2.add(y3).reinterpretAsLongs()).intoArray(a, j + 2 * t);
      LONG_CLASS.cast(y2.sub(y3).reinterpretAsLongs()).intoArray(a, j + 3 * t);
    }
  }

  /** X to X + M(X). One stage per pass: several in one loop would wait on each other. */
  private static void forwardLanes(Twiddles twiddles, long[] a, int from, int to, int span) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    double[] table = twiddles.forward.real();
    int t = span / 2, stride = COUNT / t, first = twiddles.node(from, span);
    DoubleVector c = DOUBLE.broadcast(table[first]);
    VectorMask<Long> traded = Lanes.traded(t);
    VectorShuffle<Long> repeat = Lanes.repeat(t);
    for (int j = from, m = start(first); j < to; j += 2 * COUNT, m += stride) {
      DoubleVector w = twiddlesAt(table, m, repeat);
      DoubleVector x = fromBits(low(a, j, t, traded));
      DoubleVector y = fromBits(high(a, j, t, traded));
      y = shoup(timesShared(y, c, qInv, negQ, round), w, w.neg(), qInv, negQ, round);
      store(x.add(y), a, j);
      store(x.sub(y), a, j + COUNT);
    }
  }

  /** X to X + M(X), leaving the lanes one trade short of their natural order. */
  private static void forwardLast(Twiddles twiddles, long[] a, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    double[] table = twiddles.forward.real();
    VectorMask<Long> traded = Lanes.traded(1);
    int first = twiddles.node(from, 2), end = start(first) + (to - from) / 2;
    DoubleVector c = DOUBLE.broadcast(table[first]);
    for (int j = from, m = start(first); m < end; j += 2 * COUNT, m += COUNT) {
      DoubleVector w = load(table, m);
      DoubleVector x = fromBits(low(a, j, 1, traded));
      DoubleVector y = fromBits(high(a, j, 1, traded));
      y = shoup(timesShared(y, c, qInv, negQ, round), w, w.neg(), qInv, negQ, round);
      storeZipped(x.add(y).reinterpretAsLongs(), x.sub(y).reinterpretAsLongs(), a, j);
    }
  }

  /** Any size to residues. */
  private static void canonical(Twiddles twiddles, long[] a, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    VectorMask<Long> traded = Lanes.traded(1);
    for (int j = from; j < to; j += 2 * COUNT) {
      DoubleVector x = fromBits(low(a, j, 1, traded));
      DoubleVector y = fromBits(high(a, j, 1, traded));
      storeInOrder(
          toResidue(reduce(x, qInv, negQ, round), negQ, round),
          toResidue(reduce(y, qInv, negQ, round), negQ, round),
          a,
          j);
    }
  }

  /** Any size to 1/2, with constant terms in one vector and linear terms in the next. */
  private static void pair(Twiddles twiddles, long[] b, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    VectorMask<Long> traded = Lanes.traded(1);
    for (int j = from; j < to; j += 2 * COUNT) {
      DoubleVector x = fromBits(low(b, j, 1, traded));
      DoubleVector y = fromBits(high(b, j, 1, traded));
      store(reduce(x, qInv, negQ, round), b, j);
      store(reduce(y, qInv, negQ, round), b, j + COUNT);
    }
  }

  /** X to 2 M(X). */
  private static void baseCase(Twiddles twiddles, long[] a, long[] b, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    DoubleVector signs = DoubleVector.fromArray(DOUBLES, SIGNS, 0);
    double[] table = twiddles.forward.real();
    VectorMask<Long> traded = Lanes.traded(1);
    VectorShuffle<Long> twice = Lanes.repeat(2);
    for (int j = from, m = twiddles.node(from, 4); j < to; j += 2 * COUNT, m += COUNT / 2) {
      DoubleVector a0 = fromBits(low(a, j, 1, traded));
      DoubleVector a1 = fromBits(high(a, j, 1, traded));
      DoubleVector b0 = load(b, j), negB0 = b0.neg(), b1 = load(b, j + COUNT), negB1 = b1.neg();
      DoubleVector w = twiddlesAt(table, m, twice);
      DoubleVector top = multiply(a1, b1, negB1, qInv, negQ, round);
      top = shoup(top, w, w.neg(), qInv, negQ, round);
      top = top.fma(signs, multiply(a0, b0, negB0, qInv, negQ, round));
      DoubleVector h0 = a0.mul(b1), h1 = a1.mul(b0);
      a0 = h0.fma(qInv, round).sub(round).fma(negQ, h0).sub(a0.fma(negB1, h0));
      a1 = h1.fma(qInv, round).sub(round).fma(negQ, h1).sub(a1.fma(negB0, h1));
      LONG_CLASS.cast(top.reinterpretAsLongs()).intoArray(a, j);
      LONG_CLASS.cast(a0.add(a1).reinterpretAsLongs()).intoArray(a, j + COUNT);
    }
  }

  /** Residues to 1. Their sum, less q, needs no reduction. */
  private static void inverseFirst(Twiddles twiddles, long[] in, long[] a, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    double[] table = twiddles.inverse.real();
    int first = twiddles.node(from, 2), end = start(first) + (to - from) / 2;
    DoubleVector c = DOUBLE.broadcast(table[first]);
    for (int j = from, m = start(first); m < end; j += 2 * COUNT, m += COUNT) {
      DoubleVector w = load(table, m);
      DoubleVector x = toReal(loadAlternate(in, j), round);
      DoubleVector y = toReal(loadAlternate(in, j + 1), round);
      store(x.add(y).add(negQ), a, j);
      y = timesShared(x.sub(y), c, qInv, negQ, round);
      store(shoup(y, w, w.neg(), qInv, negQ, round), a, j + COUNT);
    }
  }

  /** X to M(2X). Begins by undoing the trade of the stage before. */
  private static void inverseLanes(Twiddles twiddles, long[] a, int from, int to, int span) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    double[] table = twiddles.inverse.real();
    int t = span / 2, stride = COUNT / t, first = twiddles.node(from, span);
    DoubleVector c = DOUBLE.broadcast(table[first]);
    VectorMask<Long> traded = Lanes.traded(t / 2);
    VectorShuffle<Long> repeat = Lanes.repeat(t);
    for (int j = from, m = start(first); j < to; j += 2 * COUNT, m += stride) {
      DoubleVector w = twiddlesAt(table, m, repeat);
      DoubleVector x = fromBits(low(a, j, t / 2, traded));
      DoubleVector y = fromBits(high(a, j, t / 2, traded));
      store(reduce(x.add(y), qInv, negQ, round), a, j);
      y = timesShared(x.sub(y), c, qInv, negQ, round);
      store(shoup(y, w, w.neg(), qInv, negQ, round), a, j + COUNT);
    }
  }

  /** As {@link #inverse4}. Begins by undoing the last trade. */
  private static void inverse4Flat(Twiddles twiddles, long[] a, int from, int to) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    double[] table = twiddles.inverse.real();
    int t = COUNT;
    VectorMask<Long> traded = Lanes.traded(t / 2);
    for (int j = from, m = twiddles.node(from, 4 * t); j < to; j += 4 * t, m++) {
      DoubleVector w = DOUBLE.broadcast(table[m]),
          u = DOUBLE.broadcast(table[2 * m]),
          v = DOUBLE.broadcast(table[2 * m + 1]),
          negW = w.neg();
      DoubleVector x0 = fromBits(low(a, j, t / 2, traded));
      DoubleVector x1 = fromBits(high(a, j, t / 2, traded));
      DoubleVector x2 = fromBits(low(a, j + 2 * t, t / 2, traded));
      DoubleVector x3 = fromBits(high(a, j + 2 * t, t / 2, traded));
      DoubleVector y0 = x0.add(x1), y1 = shoup(x0.sub(x1), u, u.neg(), qInv, negQ, round);
      DoubleVector y2 = x2.add(x3), y3 = shoup(x2.sub(x3), v, v.neg(), qInv, negQ, round);
      DoubleVector s0 = y0.add(y2), d0 = y0.sub(y2), h0 = d0.mul(w);
      DoubleVector s1 = y1.add(y3), d1 = y1.sub(y3), h1 = d1.mul(w);
      s0 = s0.fma(qInv, round).sub(round).fma(negQ, s0);
      s1 = s1.fma(qInv, round).sub(round).fma(negQ, s1);
      d0 = d0.fma(w.mul(qInv), round).sub(round).fma(negQ, h0).sub(d0.fma(negW, h0));
      d1 = d1.fma(w.mul(qInv), round).sub(round).fma(negQ, h1).sub(d1.fma(negW, h1));
      LONG_CLASS.cast(s0.reinterpretAsLongs()).intoArray(a, j);
      LONG_CLASS.cast(s1.reinterpretAsLongs()).intoArray(a, j + t);
      LONG_CLASS.cast(d0.reinterpretAsLongs()).intoArray(a, j + 2 * t);
      LONG_CLASS.cast(d1.reinterpretAsLongs()).intoArray(a, j + 3 * t);
    }
  }

  /** X to M(4X), which stays below 1 if X is. */
  private static void inverse4(Twiddles twiddles, long[] a, int from, int to, int span) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    double[] table = twiddles.inverse.real();
    int t = span / 4;
    for (int m = twiddles.node(from, span); from < to; from += span, m++) {
      DoubleVector w = DOUBLE.broadcast(table[m]),
          u = DOUBLE.broadcast(table[2 * m]),
          v = DOUBLE.broadcast(table[2 * m + 1]);
      DoubleVector negW = w.neg(), negU = u.neg(), negV = v.neg();
      for (int j = from; j < from + t; j += COUNT) {
        DoubleVector x0 = load(a, j), x1 = load(a, j + t);
        DoubleVector x2 = load(a, j + 2 * t), x3 = load(a, j + 3 * t);
        DoubleVector y0 = x0.add(x1), y1 = shoup(x0.sub(x1), u, negU, qInv, negQ, round);
        DoubleVector y2 = x2.add(x3), y3 = shoup(x2.sub(x3), v, negV, qInv, negQ, round);
        DoubleVector s0 = y0.add(y2), d0 = y0.sub(y2), h0 = d0.mul(w);
        DoubleVector s1 = y1.add(y3), d1 = y1.sub(y3), h1 = d1.mul(w);
        s0 = s0.fma(qInv, round).sub(round).fma(negQ, s0);
        s1 = s1.fma(qInv, round).sub(round).fma(negQ, s1);
        d0 = d0.fma(w.mul(qInv), round).sub(round).fma(negQ, h0).sub(d0.fma(negW, h0));
        d1 = d1.fma(w.mul(qInv), round).sub(round).fma(negQ, h1).sub(d1.fma(negW, h1));
        LONG_CLASS.cast(s0.reinterpretAsLongs()).intoArray(a, j);
        LONG_CLASS.cast(s1.reinterpretAsLongs()).intoArray(a, j + t);
        LONG_CLASS.cast(d0.reinterpretAsLongs()).intoArray(a, j + 2 * t);
        LONG_CLASS.cast(d1.reinterpretAsLongs()).intoArray(a, j + 3 * t);
      }
    }
  }

  /** X to M(2X). */
  private static void inverse2(Twiddles twiddles, long[] a, int from, int to, int span) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        negQ = DOUBLE.broadcast((double) -twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    for (int m = twiddles.node(from, span); from < to; from += span, m++) {
      DoubleVector w = DOUBLE.broadcast(twiddles.inverse.real()[m]), negW = w.neg();
      for (int j = from, t = span / 2; j < from + t; j += COUNT) {
        DoubleVector x = load(a, j), y = load(a, j + t);
        store(reduce(x.add(y), qInv, negQ, round), a, j);
        store(shoup(x.sub(y), w, negW, qInv, negQ, round), a, j + t);
      }
    }
  }

  /** X, below 2, to residues. */
  private static void inverseLast(Twiddles twiddles, long[] a, Twiddles.Scale scale) {
    DoubleVector qInv = DOUBLE.broadcast(1.0 / twiddles.modulus.q),
        q = DOUBLE.broadcast((double) twiddles.modulus.q),
        round = DOUBLE.broadcast(ROUND);
    LongVector modulus = LONG.broadcast(twiddles.modulus.q);
    DoubleVector u = DOUBLE.broadcast((double) scale.sum()),
        negU = u.neg(),
        v = DOUBLE.broadcast((double) scale.difference()),
        negV = v.neg();
    for (int j = 0, t = twiddles.degree / 2; j < t; j += COUNT) {
      DoubleVector x = load(a, j), y = load(a, j + t);
      lift(shoupToLong(x.add(y), u, negU, qInv, q, round), modulus).intoArray(a, j);
      lift(shoupToLong(x.sub(y), v, negV, qInv, q, round), modulus).intoArray(a, j + t);
    }
  }
}
