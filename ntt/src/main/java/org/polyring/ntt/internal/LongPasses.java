package org.polyring.ntt.internal;

import static jdk.incubator.vector.LongVector.broadcast;
import static jdk.incubator.vector.VectorOperators.GE;
import static org.polyring.ntt.internal.Lanes.COUNT;
import static org.polyring.ntt.internal.Lanes.LONGS;
import static org.polyring.ntt.internal.Lanes.high;
import static org.polyring.ntt.internal.Lanes.load;
import static org.polyring.ntt.internal.Lanes.low;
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
 * inverse ones in [0, 4q). A product is twelve operations, so a pass holds one stage.
 */
final class LongPasses implements Family {
  @Override
  public Shape shape() {
    return Lane.LONG.shape(COUNT);
  }

  @Override
  public Pass pass(Step step, int stageSpan) {
    return switch (step) {
      case ENTER, SPLIT2 ->
        (r, a, in, from, to, span, s) -> split(r, step == Step.ENTER ? in : a, a, from, to, span);
      case SPLIT_LANES -> (r, a, b, from, to, span, s) -> splitLanes(r, a, from, to, span);
      case FINISH -> (r, a, b, from, to, span, s) -> finish(r, a, from, to);
      case CANONICAL -> (r, a, b, from, to, span, s) -> canonical(r, a, from, to);
      case POINTWISE -> (r, a, b, from, to, span, s) -> pointwise(r, a, b, from, to);
      case START -> (r, a, in, from, to, span, s) -> start(r, in, a, from, to);
      case JOIN_LANES -> (r, a, b, from, to, span, s) -> joinLanes(r, a, from, to, span);
      case JOIN2 -> (r, a, b, from, to, span, s) -> join(r, a, from, to, span);
      case LEAVE -> (r, a, b, from, to, span, scale) -> leave(r, a, scale);
      default -> throw new AssertionError(step);
    };
  }

  /** One loop over all butterflies, since a block may be as short as four vectors. */
  private static void split(Roots roots, long[] in, long[] a, int from, int to, int span) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.forward.root(), quotient = roots.forward.quotient();
    int t = span / 2;
    for (int i = from / 2; i < to / 2; i += COUNT) {
      int j = i + (i & -t), m = roots.node(j, span);
      LongVector w = broadcast(LONGS, Reducer.lift(root[m], roots.modulus.q));
      LongVector x = fold(load(in, j), q4),
          y = shoup(load(in, j + t), w, broadcast(LONGS, quotient[m]), q);
      x.add(y).intoArray(a, j);
      x.add(q4).sub(y).intoArray(a, j + t);
    }
  }

  private static void splitLanes(Roots roots, long[] a, int from, int to, int span) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.forward.root(), quotient = roots.forward.quotient();
    int t = span / 2, stride = COUNT / t;
    VectorMask<Long> traded = Lanes.traded(t);
    VectorShuffle<Long> repeat = Lanes.repeat(t);
    for (int j = from, m = roots.node(from, span); j < to; j += 2 * COUNT, m += stride) {
      LongVector w = lift(load(root, m).rearrange(repeat), q);
      LongVector y = shoup(high(a, j, t, traded), w, load(quotient, m).rearrange(repeat), q);
      LongVector x = fold(low(a, j, t, traded), q4);
      x.add(y).intoArray(a, j);
      x.add(q4).sub(y).intoArray(a, j + COUNT);
    }
  }

  /** Leaves the lanes one trade short of their natural order. */
  private static void finish(Roots roots, long[] a, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.forward.root(), quotient = roots.forward.quotient();
    VectorMask<Long> traded = Lanes.traded(1);
    for (int j = from, m = roots.node(from, 2); j < to; j += 2 * COUNT, m += COUNT) {
      LongVector y = shoup(high(a, j, 1, traded), lift(load(root, m), q), load(quotient, m), q);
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
    int bits = roots.modulus.bits;
    for (int j = from; j < to; j += COUNT) {
      barrett(load(a, j), load(b, j), bits, reciprocal, q).intoArray(b, j);
    }
  }

  private static void start(Roots roots, long[] in, long[] a, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.inverse.root(), quotient = roots.inverse.quotient();
    VectorMask<Long> traded = Lanes.traded(1);
    for (int j = from, m = roots.node(from, 2); j < to; j += 2 * COUNT, m += COUNT) {
      LongVector x = Lanes.unzip(low(in, j, 1, traded));
      LongVector y = Lanes.unzip(high(in, j, 1, traded));
      fold(x.add(y), q4).intoArray(a, j);
      shoup(x.add(q4).sub(y), lift(load(root, m), q), load(quotient, m), q).intoArray(a, j + COUNT);
    }
  }

  /** Begins by undoing the trade of the stage before. */
  private static void joinLanes(Roots roots, long[] a, int from, int to, int span) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.inverse.root(), quotient = roots.inverse.quotient();
    int t = span / 2, stride = COUNT / t;
    VectorMask<Long> traded = Lanes.traded(t / 2);
    VectorShuffle<Long> repeat = Lanes.repeat(t);
    for (int j = from, m = roots.node(from, span); j < to; j += 2 * COUNT, m += stride) {
      LongVector w = lift(load(root, m).rearrange(repeat), q);
      LongVector x = low(a, j, t / 2, traded), y = high(a, j, t / 2, traded);
      fold(x.add(y), q4).intoArray(a, j);
      shoup(x.add(q4).sub(y), w, load(quotient, m).rearrange(repeat), q).intoArray(a, j + COUNT);
    }
  }

  private static void join(Roots roots, long[] a, int from, int to, int span) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.inverse.root(), quotient = roots.inverse.quotient();
    int t = span / 2;
    for (int i = from / 2; i < to / 2; i += COUNT) {
      int j = i + (i & -t), m = roots.node(j, span);
      LongVector w = broadcast(LONGS, Reducer.lift(root[m], roots.modulus.q));
      LongVector x = load(a, j), y = load(a, j + t);
      fold(x.add(y), q4).intoArray(a, j);
      shoup(x.add(q4).sub(y), w, broadcast(LONGS, quotient[m]), q).intoArray(a, j + t);
    }
  }

  /** The folds are spelt out for the reason that {@link DoublePasses} gives. */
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
      sum = sum.sub(q2, sum.compare(GE, q2));
      difference = difference.sub(q2, difference.compare(GE, q2));
      sum.sub(q, sum.compare(GE, q)).intoArray(a, j);
      difference.sub(q, difference.compare(GE, q)).intoArray(a, j + t);
    }
  }
}
