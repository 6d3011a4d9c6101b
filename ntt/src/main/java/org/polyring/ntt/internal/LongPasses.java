package org.polyring.ntt.internal;

import static jdk.incubator.vector.LongVector.broadcast;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static org.polyring.ntt.internal.Lanes.COUNT;
import static org.polyring.ntt.internal.Lanes.LONGS;
import static org.polyring.ntt.internal.Lanes.high;
import static org.polyring.ntt.internal.Lanes.load;
import static org.polyring.ntt.internal.Lanes.low;
import static org.polyring.ntt.internal.Longs.LOW_HALF;
import static org.polyring.ntt.internal.Longs.barrett;
import static org.polyring.ntt.internal.Longs.fold;
import static org.polyring.ntt.internal.Longs.foldTwice;
import static org.polyring.ntt.internal.Longs.lift;
import static org.polyring.ntt.internal.Longs.shoup;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;

/**
 * Butterflies in unsigned long lanes, for q below 2^61. Forward passes keep values in [0, 8q),
 * inverse ones in [0, 4q). A negated value is taken from 4q, so it is not negative.
 *
 * <p>The long passes spell out their last products and folds, which are those of {@link Longs}, for
 * the reason that {@link DoublePasses} gives.
 */
final class LongPasses implements Family {
  @Override
  public Shape shape() {
    return Lane.LONG.shape(COUNT);
  }

  @Override
  public Pass pass(Step step, int stageSpan) {
    return switch (step) {
      case ENTER -> (r, a, in, from, to, span, s) -> split2(r, in, a, from, to, span);
      case SPLIT2 -> (r, a, b, from, to, span, s) -> split2(r, a, a, from, to, span);
      case SPLIT4 -> (r, a, b, from, to, span, s) -> split4(r, a, from, to, span);
      case SPLIT4_FLAT -> (r, a, b, from, to, span, s) -> split4Flat(r, a, from, to);
      case SPLIT_LANES -> (r, a, b, from, to, span, s) -> splitLanes(r, a, from, to, span);
      case FINISH -> (r, a, b, from, to, span, s) -> finish(r, a, from, to);
      case CANONICAL -> (r, a, b, from, to, span, s) -> canonical(r, a, from, to);
      case POINTWISE -> (r, a, b, from, to, span, s) -> pointwise(r, a, b, from, to);
      case START -> (r, a, in, from, to, span, s) -> start(r, in, a, from, to);
      case JOIN_LANES -> (r, a, b, from, to, span, s) -> joinLanes(r, a, from, to, span);
      case JOIN4_FLAT -> (r, a, b, from, to, span, s) -> join4Flat(r, a, from, to);
      case JOIN4 -> (r, a, b, from, to, span, s) -> join4(r, a, from, to, span);
      case JOIN2 -> (r, a, b, from, to, span, s) -> join2(r, a, from, to, span);
      case LEAVE -> (r, a, b, from, to, span, scale) -> leave(r, a, scale);
      default -> throw new AssertionError(step);
    };
  }

  private static void split2(Roots roots, long[] in, long[] a, int from, int to, int span) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.forward.residue(), quotient = roots.forward.quotient();
    for (int t = span / 2, m = roots.node(from, span); from < to; from += span, m++) {
      LongVector w = broadcast(LONGS, root[m]), wq = broadcast(LONGS, quotient[m]);
      for (int j = from; j < from + t; j += COUNT) {
        LongVector y = shoup(load(in, j + t), w, wq, q), x = fold(load(in, j), q4);
        x.add(y).intoArray(a, j);
        x.add(q4).sub(y).intoArray(a, j + t);
      }
    }
  }

  private static void split4(Roots roots, long[] a, int from, int to, int span) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.forward.residue(), quotient = roots.forward.quotient();
    for (int t = span / 4, m = roots.node(from, span); from < to; from += span, m++) {
      LongVector w = broadcast(LONGS, root[m]), wq = broadcast(LONGS, quotient[m]);
      LongVector u = broadcast(LONGS, root[2 * m]), uq = broadcast(LONGS, quotient[2 * m]);
      LongVector v = broadcast(LONGS, root[2 * m + 1]), vq = broadcast(LONGS, quotient[2 * m + 1]);
      for (int j = from; j < from + t; j += COUNT) {
        LongVector x0 = load(a, j).sub(q4), x1 = load(a, j + t).sub(q4);
        LongVector x3 = shoup(load(a, j + 3 * t), w, wq, q),
            x2 = shoup(load(a, j + 2 * t), w, wq, q);
        x1 = x1.add(q4, x1.compare(LT, 0));
        x0 = x0.add(q4, x0.compare(LT, 0));
        LongVector y1 = x1.add(x3), y3 = x1.add(q4).sub(x3);
        LongVector y0 = x0.add(x2).sub(q4), y2 = x0.sub(x2);
        LongVector uHigh = uq.lanewise(LSHR, 32), vHigh = vq.lanewise(LSHR, 32);
        LongVector h1 = y1.lanewise(LSHR, 32), k1 = y1.and(LOW_HALF).mul(uHigh).lanewise(LSHR, 32);
        k1 = k1.add(h1.mul(uq.and(LOW_HALF)).lanewise(LSHR, 32)).add(h1.mul(uHigh));
        y1 = y1.mul(u).sub(k1.mul(q));
        LongVector h3 = y3.lanewise(LSHR, 32), k3 = y3.and(LOW_HALF).mul(vHigh).lanewise(LSHR, 32);
        k3 = k3.add(h3.mul(vq.and(LOW_HALF)).lanewise(LSHR, 32)).add(h3.mul(vHigh));
        y3 = y3.mul(v).sub(k3.mul(q));
        y0 = y0.add(q4, y0.compare(LT, 0));
        y2 = y2.add(q4, y2.compare(LT, 0));
        y0.add(y1).intoArray(a, j);
        y0.add(q4).sub(y1).intoArray(a, j + t);
        y2.add(y3).intoArray(a, j + 2 * t);
        y2.add(q4).sub(y3).intoArray(a, j + 3 * t);
      }
    }
  }

  /** As {@link #split4}. An inner loop that turns once would cost more than its body. */
  private static void split4Flat(Roots roots, long[] a, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.forward.residue(), quotient = roots.forward.quotient();
    int t = COUNT;
    for (int j = from, m = roots.node(from, 4 * t); j < to; j += 4 * t, m++) {
      LongVector w = broadcast(LONGS, root[m]), wq = broadcast(LONGS, quotient[m]);
      LongVector u = broadcast(LONGS, root[2 * m]), uq = broadcast(LONGS, quotient[2 * m]);
      LongVector v = broadcast(LONGS, root[2 * m + 1]), vq = broadcast(LONGS, quotient[2 * m + 1]);
      LongVector x0 = load(a, j).sub(q4), x1 = load(a, j + t).sub(q4);
      LongVector x3 = shoup(load(a, j + 3 * t), w, wq, q), x2 = shoup(load(a, j + 2 * t), w, wq, q);
      x1 = x1.add(q4, x1.compare(LT, 0));
      x0 = x0.add(q4, x0.compare(LT, 0));
      LongVector y1 = x1.add(x3), y3 = x1.add(q4).sub(x3);
      LongVector y0 = x0.add(x2).sub(q4), y2 = x0.sub(x2);
      LongVector uHigh = uq.lanewise(LSHR, 32), vHigh = vq.lanewise(LSHR, 32);
      LongVector h1 = y1.lanewise(LSHR, 32), k1 = y1.and(LOW_HALF).mul(uHigh).lanewise(LSHR, 32);
      k1 = k1.add(h1.mul(uq.and(LOW_HALF)).lanewise(LSHR, 32)).add(h1.mul(uHigh));
      y1 = y1.mul(u).sub(k1.mul(q));
      LongVector h3 = y3.lanewise(LSHR, 32), k3 = y3.and(LOW_HALF).mul(vHigh).lanewise(LSHR, 32);
      k3 = k3.add(h3.mul(vq.and(LOW_HALF)).lanewise(LSHR, 32)).add(h3.mul(vHigh));
      y3 = y3.mul(v).sub(k3.mul(q));
      y0 = y0.add(q4, y0.compare(LT, 0));
      y2 = y2.add(q4, y2.compare(LT, 0));
      y0.add(y1).intoArray(a, j);
      y0.add(q4).sub(y1).intoArray(a, j + t);
      y2.add(y3).intoArray(a, j + 2 * t);
      y2.add(q4).sub(y3).intoArray(a, j + 3 * t);
    }
  }

  private static void splitLanes(Roots roots, long[] a, int from, int to, int span) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.forward.residue(), quotient = roots.forward.quotient();
    int t = span / 2, stride = COUNT / t;
    VectorMask<Long> traded = Lanes.traded(t);
    VectorShuffle<Long> repeat = Lanes.repeat(t);
    for (int j = from, m = roots.node(from, span); j < to; j += 2 * COUNT, m += stride) {
      LongVector w = load(root, m).rearrange(repeat);
      LongVector y = shoup(high(a, j, t, traded), w, load(quotient, m).rearrange(repeat), q);
      LongVector x = fold(low(a, j, t, traded), q4);
      x.add(y).intoArray(a, j);
      x.add(q4).sub(y).intoArray(a, j + COUNT);
    }
  }

  /** Leaves the lanes one trade short of their natural order. */
  private static void finish(Roots roots, long[] a, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.forward.residue(), quotient = roots.forward.quotient();
    VectorMask<Long> traded = Lanes.traded(1);
    for (int j = from, m = roots.node(from, 2); j < to; j += 2 * COUNT, m += COUNT) {
      LongVector y = shoup(high(a, j, 1, traded), load(root, m), load(quotient, m), q);
      LongVector x = fold(low(a, j, 1, traded), q4);
      Lanes.zip(x.add(y)).intoArray(a, j);
      Lanes.zip(x.add(q4).sub(y)).intoArray(a, j + COUNT);
    }
  }

  private static void canonical(Roots roots, long[] a, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    VectorMask<Long> traded = Lanes.traded(1);
    for (int j = from; j < to; j += 2 * COUNT) {
      LongVector x = low(a, j, 1, traded), y = high(a, j, 1, traded);
      foldTwice(fold(x, q4), q).intoArray(a, j);
      foldTwice(fold(y, q4), q).intoArray(a, j + COUNT);
    }
  }

  /** Residues to [0, 3q). */
  private static void pointwise(Roots roots, long[] a, long[] b, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q),
        reciprocal = broadcast(LONGS, roots.modulus.reciprocal);
    LongVector spare = broadcast(LONGS, Long.SIZE - roots.modulus.bits);
    for (int j = from; j < to; j += COUNT) {
      barrett(load(a, j), load(b, j), spare, reciprocal, q).intoArray(b, j);
    }
  }

  private static void start(Roots roots, long[] in, long[] a, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.inverse.residue(), quotient = roots.inverse.quotient();
    VectorMask<Long> traded = Lanes.traded(1);
    for (int j = from, m = roots.node(from, 2); j < to; j += 2 * COUNT, m += COUNT) {
      LongVector x = Lanes.unzip(low(in, j, 1, traded));
      LongVector negY = q4.sub(Lanes.unzip(high(in, j, 1, traded)));
      shoup(x.add(negY), load(root, m), load(quotient, m), q).intoArray(a, j + COUNT);
      lift(x.sub(negY), q4).intoArray(a, j);
    }
  }

  /** Begins by undoing the trade of the stage before. */
  private static void joinLanes(Roots roots, long[] a, int from, int to, int span) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.inverse.residue(), quotient = roots.inverse.quotient();
    int t = span / 2, stride = COUNT / t;
    VectorMask<Long> traded = Lanes.traded(t / 2);
    VectorShuffle<Long> repeat = Lanes.repeat(t);
    for (int j = from, m = roots.node(from, span); j < to; j += 2 * COUNT, m += stride) {
      LongVector w = load(root, m).rearrange(repeat), wq = load(quotient, m).rearrange(repeat);
      LongVector x = low(a, j, t / 2, traded), negY = q4.sub(high(a, j, t / 2, traded));
      lift(x.sub(negY), q4).intoArray(a, j);
      shoup(x.add(negY), w, wq, q).intoArray(a, j + COUNT);
    }
  }

  /** As {@link #join4}. Begins by undoing the last trade. */
  private static void join4Flat(Roots roots, long[] a, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.inverse.residue(), quotient = roots.inverse.quotient();
    int t = COUNT;
    VectorMask<Long> traded = Lanes.traded(t / 2);
    for (int j = from, m = roots.node(from, 4 * t); j < to; j += 4 * t, m++) {
      LongVector w = broadcast(LONGS, root[m]), wq = broadcast(LONGS, quotient[m]);
      LongVector u = broadcast(LONGS, root[2 * m]), uq = broadcast(LONGS, quotient[2 * m]);
      LongVector v = broadcast(LONGS, root[2 * m + 1]), vq = broadcast(LONGS, quotient[2 * m + 1]);
      LongVector x0 = low(a, j, t / 2, traded), negX1 = q4.sub(high(a, j, t / 2, traded));
      LongVector x2 = low(a, j + 2 * t, t / 2, traded),
          negX3 = q4.sub(high(a, j + 2 * t, t / 2, traded));
      LongVector y1 = shoup(x0.add(negX1), u, uq, q),
          negY3 = q4.sub(shoup(x2.add(negX3), v, vq, q));
      LongVector y0 = x0.sub(negX1), y2 = x2.sub(negX3);
      y0 = y0.add(q4, y0.compare(LT, 0));
      LongVector negY2 = q4.sub(y2.add(q4, y2.compare(LT, 0)));
      LongVector s0 = y0.sub(negY2), d0 = y0.add(negY2), s1 = y1.sub(negY3), d1 = y1.add(negY3);
      LongVector wHigh = wq.lanewise(LSHR, 32), wLow = wq.and(LOW_HALF);
      LongVector h0 = d0.lanewise(LSHR, 32), k0 = d0.and(LOW_HALF).mul(wHigh).lanewise(LSHR, 32);
      k0 = k0.add(h0.mul(wLow).lanewise(LSHR, 32)).add(h0.mul(wHigh));
      d0 = d0.mul(w).sub(k0.mul(q));
      LongVector h1 = d1.lanewise(LSHR, 32), k1 = d1.and(LOW_HALF).mul(wHigh).lanewise(LSHR, 32);
      k1 = k1.add(h1.mul(wLow).lanewise(LSHR, 32)).add(h1.mul(wHigh));
      d1 = d1.mul(w).sub(k1.mul(q));
      s0.add(q4, s0.compare(LT, 0)).intoArray(a, j);
      s1.add(q4, s1.compare(LT, 0)).intoArray(a, j + t);
      d0.intoArray(a, j + 2 * t);
      d1.intoArray(a, j + 3 * t);
    }
  }

  private static void join4(Roots roots, long[] a, int from, int to, int span) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.inverse.residue(), quotient = roots.inverse.quotient();
    for (int t = span / 4, m = roots.node(from, span); from < to; from += span, m++) {
      LongVector w = broadcast(LONGS, root[m]), wq = broadcast(LONGS, quotient[m]);
      LongVector u = broadcast(LONGS, root[2 * m]), uq = broadcast(LONGS, quotient[2 * m]);
      LongVector v = broadcast(LONGS, root[2 * m + 1]), vq = broadcast(LONGS, quotient[2 * m + 1]);
      for (int j = from; j < from + t; j += COUNT) {
        LongVector x0 = load(a, j), negX1 = q4.sub(load(a, j + t));
        LongVector x2 = load(a, j + 2 * t), negX3 = q4.sub(load(a, j + 3 * t));
        LongVector y1 = shoup(x0.add(negX1), u, uq, q),
            negY3 = q4.sub(shoup(x2.add(negX3), v, vq, q));
        LongVector y0 = x0.sub(negX1), y2 = x2.sub(negX3);
        y0 = y0.add(q4, y0.compare(LT, 0));
        LongVector negY2 = q4.sub(y2.add(q4, y2.compare(LT, 0)));
        LongVector s0 = y0.sub(negY2), d0 = y0.add(negY2), s1 = y1.sub(negY3), d1 = y1.add(negY3);
        LongVector wHigh = wq.lanewise(LSHR, 32), wLow = wq.and(LOW_HALF);
        LongVector h0 = d0.lanewise(LSHR, 32), k0 = d0.and(LOW_HALF).mul(wHigh).lanewise(LSHR, 32);
        k0 = k0.add(h0.mul(wLow).lanewise(LSHR, 32)).add(h0.mul(wHigh));
        d0 = d0.mul(w).sub(k0.mul(q));
        LongVector h1 = d1.lanewise(LSHR, 32), k1 = d1.and(LOW_HALF).mul(wHigh).lanewise(LSHR, 32);
        k1 = k1.add(h1.mul(wLow).lanewise(LSHR, 32)).add(h1.mul(wHigh));
        d1 = d1.mul(w).sub(k1.mul(q));
        s0.add(q4, s0.compare(LT, 0)).intoArray(a, j);
        s1.add(q4, s1.compare(LT, 0)).intoArray(a, j + t);
        d0.intoArray(a, j + 2 * t);
        d1.intoArray(a, j + 3 * t);
      }
    }
  }

  private static void join2(Roots roots, long[] a, int from, int to, int span) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.inverse.residue(), quotient = roots.inverse.quotient();
    for (int t = span / 2, m = roots.node(from, span); from < to; from += span, m++) {
      LongVector w = broadcast(LONGS, root[m]), wq = broadcast(LONGS, quotient[m]);
      for (int j = from; j < from + t; j += COUNT) {
        LongVector x = load(a, j), negY = q4.sub(load(a, j + t));
        lift(x.sub(negY), q4).intoArray(a, j);
        shoup(x.add(negY), w, wq, q).intoArray(a, j + t);
      }
    }
  }

  private static void leave(Roots roots, long[] a, Roots.Scale scale) {
    long modulus = roots.modulus.q;
    LongVector q = broadcast(LONGS, modulus),
        q2 = broadcast(LONGS, 2 * modulus),
        q4 = broadcast(LONGS, 4 * modulus);
    LongVector u = broadcast(LONGS, Reducer.lift(scale.sum(), modulus)),
        uq = broadcast(LONGS, scale.sumQuotient());
    LongVector v = broadcast(LONGS, Reducer.lift(scale.difference(), modulus));
    LongVector vq = broadcast(LONGS, scale.differenceQuotient());
    for (int j = 0, t = roots.degree / 2; j < t; j += COUNT) {
      LongVector x = load(a, j), y = load(a, j + t);
      LongVector sum = shoup(x.add(y), u, uq, q), difference = shoup(x.add(q4).sub(y), v, vq, q);
      sum = sum.sub(q2, sum.compare(GT, 2 * modulus - 1));
      difference = difference.sub(q2, difference.compare(GT, 2 * modulus - 1));
      sum.sub(q, sum.compare(GT, modulus - 1)).intoArray(a, j);
      difference.sub(q, difference.compare(GT, modulus - 1)).intoArray(a, j + t);
    }
  }
}
