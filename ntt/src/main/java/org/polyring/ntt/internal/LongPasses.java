package org.polyring.ntt.internal;

import static jdk.incubator.vector.LongVector.broadcast;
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
 * inverse ones in [0, 4q). There, negX stands for 4q - x.
 *
 * <p>A loop holds one product. Two stages at once would be a little faster, but so long a loop makes
 * C2 box its vectors in some JVMs, even with every helper spelt out.
 */
final class LongPasses implements Family {
  @Override
  public Shape shape() {
    return Lane.LONG.shape(COUNT);
  }

  @Override
  public Pass pass(Step step, int stageSpan) {
    return switch (step) {
      case ENTER -> (r, a, in, from, to, span, s) -> enter(r, in, a);
      case SPLIT2 ->
        stageSpan == 4 * COUNT
            ? (r, a, b, from, to, span, s) -> splitFours(r, a, from, to)
            : (r, a, b, from, to, span, s) -> split(r, a, from, to, span);
      case SPLIT_LANES ->
        stageSpan == 2 * COUNT
            ? (r, a, b, from, to, span, s) -> splitTwos(r, a, from, to)
            : (r, a, b, from, to, span, s) -> splitLanes(r, a, from, to, span);
      case FINISH -> (r, a, b, from, to, span, s) -> finish(r, a, from, to);
      case CANONICAL -> (r, a, b, from, to, span, s) -> canonical(r, a, from, to);
      case POINTWISE -> (r, a, b, from, to, span, s) -> pointwise(r, a, b, from, to);
      case START -> (r, a, in, from, to, span, s) -> start(r, in, a, from, to);
      case JOIN_LANES ->
        stageSpan == 2 * COUNT
            ? (r, a, b, from, to, span, s) -> joinTwos(r, a, from, to)
            : (r, a, b, from, to, span, s) -> joinLanes(r, a, from, to, span);
      case JOIN2 ->
        stageSpan == 4 * COUNT
            ? (r, a, b, from, to, span, s) -> joinFours(r, a, from, to)
            : (r, a, b, from, to, span, s) -> join(r, a, from, to, span);
      case LEAVE -> (r, a, b, from, to, span, scale) -> leave(r, a, scale);
      default -> throw new AssertionError(step);
    };
  }

  /** Residues need no fold. */
  private static void enter(Roots roots, long[] in, long[] a) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    int m = roots.node(0, roots.degree);
    LongVector w = broadcast(LONGS, roots.forward.residue()[m]);
    LongVector wq = broadcast(LONGS, roots.forward.quotient()[m]);
    for (int j = 0, t = roots.degree / 2; j < t; j += COUNT) {
      LongVector y = shoup(load(in, j + t), w, wq, q), x = load(in, j);
      x.add(y).intoArray(a, j);
      x.add(q4).sub(y).intoArray(a, j + t);
    }
  }

  private static void split(Roots roots, long[] a, int from, int to, int span) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.forward.residue(), quotient = roots.forward.quotient();
    for (int t = span / 2, m = roots.node(from, span); from < to; from += span, m++) {
      LongVector w = broadcast(LONGS, root[m]), wq = broadcast(LONGS, quotient[m]);
      for (int j = from; j < from + t; j += COUNT) {
        LongVector y = shoup(load(a, j + t), w, wq, q), x = fold(load(a, j), q4);
        x.add(y).intoArray(a, j);
        x.add(q4).sub(y).intoArray(a, j + t);
      }
    }
  }

  /** Blocks of four vectors, in two sweeps: an inner loop of two turns costs more than its body. */
  private static void splitFours(Roots roots, long[] a, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.forward.residue(), quotient = roots.forward.quotient();
    int first = roots.node(from, 4 * COUNT), end = roots.node(to, 4 * COUNT);
    for (int column = from; column < from + 2 * COUNT; column += COUNT) {
      for (int j = column, m = first; m < end; j += 4 * COUNT, m++) {
        LongVector w = broadcast(LONGS, root[m]), wq = broadcast(LONGS, quotient[m]);
        LongVector y = shoup(load(a, j + 2 * COUNT), w, wq, q), x = fold(load(a, j), q4);
        x.add(y).intoArray(a, j);
        x.add(q4).sub(y).intoArray(a, j + 2 * COUNT);
      }
    }
  }

  /** Blocks of two vectors, which need no trade yet. */
  private static void splitTwos(Roots roots, long[] a, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.forward.residue(), quotient = roots.forward.quotient();
    int end = roots.node(to, 2 * COUNT);
    for (int j = from, m = roots.node(from, 2 * COUNT); m < end; j += 2 * COUNT, m++) {
      LongVector w = broadcast(LONGS, root[m]), wq = broadcast(LONGS, quotient[m]);
      LongVector y = shoup(load(a, j + COUNT), w, wq, q), x = fold(load(a, j), q4);
      x.add(y).intoArray(a, j);
      x.add(q4).sub(y).intoArray(a, j + COUNT);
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
    int end = roots.node(to, 2);
    for (int j = from, m = roots.node(from, 2); m < end; j += 2 * COUNT, m += COUNT) {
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
    int end = roots.node(to, 2);
    for (int j = from, m = roots.node(from, 2); m < end; j += 2 * COUNT, m += COUNT) {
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

  /** Blocks of two vectors. Begins by undoing the last trade. */
  private static void joinTwos(Roots roots, long[] a, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.inverse.residue(), quotient = roots.inverse.quotient();
    VectorMask<Long> traded = Lanes.traded(COUNT / 2);
    int end = roots.node(to, 2 * COUNT);
    for (int j = from, m = roots.node(from, 2 * COUNT); m < end; j += 2 * COUNT, m++) {
      LongVector w = broadcast(LONGS, root[m]), wq = broadcast(LONGS, quotient[m]);
      LongVector x = low(a, j, COUNT / 2, traded), negY = q4.sub(high(a, j, COUNT / 2, traded));
      lift(x.sub(negY), q4).intoArray(a, j);
      shoup(x.add(negY), w, wq, q).intoArray(a, j + COUNT);
    }
  }

  /** Blocks of four vectors, in two sweeps. */
  private static void joinFours(Roots roots, long[] a, int from, int to) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    long[] root = roots.inverse.residue(), quotient = roots.inverse.quotient();
    int first = roots.node(from, 4 * COUNT), end = roots.node(to, 4 * COUNT);
    for (int column = from; column < from + 2 * COUNT; column += COUNT) {
      for (int j = column, m = first; m < end; j += 4 * COUNT, m++) {
        LongVector w = broadcast(LONGS, root[m]), wq = broadcast(LONGS, quotient[m]);
        LongVector x = load(a, j), negY = q4.sub(load(a, j + 2 * COUNT));
        lift(x.sub(negY), q4).intoArray(a, j);
        shoup(x.add(negY), w, wq, q).intoArray(a, j + 2 * COUNT);
      }
    }
  }

  private static void join(Roots roots, long[] a, int from, int to, int span) {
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

  /** The butterflies first, and then each half's factor. */
  private static void leave(Roots roots, long[] a, Roots.Scale scale) {
    LongVector q = broadcast(LONGS, roots.modulus.q), q4 = broadcast(LONGS, 4 * roots.modulus.q);
    int t = roots.degree / 2;
    for (int j = 0; j < t; j += COUNT) {
      LongVector x = load(a, j), y = load(a, j + t);
      x.add(y).intoArray(a, j);
      x.add(q4).sub(y).intoArray(a, j + t);
    }
    for (int from = 0; from <= t; from += t) {
      long factor = from == 0 ? scale.sum() : scale.difference();
      LongVector w = broadcast(LONGS, Reducer.lift(factor, roots.modulus.q));
      LongVector wq =
          broadcast(LONGS, from == 0 ? scale.sumQuotient() : scale.differenceQuotient());
      for (int j = from; j < from + t; j += COUNT) {
        foldTwice(shoup(load(a, j), w, wq, q), q).intoArray(a, j);
      }
    }
  }
}
