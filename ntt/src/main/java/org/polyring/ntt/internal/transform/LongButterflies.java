package org.polyring.ntt.internal.transform;

import static org.polyring.ntt.internal.simd.Lanes.COUNT;
import static org.polyring.ntt.internal.simd.Lanes.LONG;
import static org.polyring.ntt.internal.simd.Lanes.high;
import static org.polyring.ntt.internal.simd.Lanes.load;
import static org.polyring.ntt.internal.simd.Lanes.loadAlternate;
import static org.polyring.ntt.internal.simd.Lanes.loadRepeated;
import static org.polyring.ntt.internal.simd.Lanes.low;
import static org.polyring.ntt.internal.simd.Lanes.storeInOrder;
import static org.polyring.ntt.internal.simd.Lanes.storeZipped;
import static org.polyring.ntt.internal.simd.Longs.barrett;
import static org.polyring.ntt.internal.simd.Longs.fold;
import static org.polyring.ntt.internal.simd.Longs.foldTwice;
import static org.polyring.ntt.internal.simd.Longs.lift;
import static org.polyring.ntt.internal.simd.Longs.shoup;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.platform.LaneType;
import org.polyring.ntt.internal.simd.Lanes;

/**
 * Butterflies in unsigned long lanes, for q below 2^61. Forward passes keep values in [0, 8q),
 * inverse ones in [0, 4q). There, negX stands for 4q - x.
 *
 * <p>A loop holds one product. Two stages at once would be a little faster, but so long a loop makes
 * C2 box its vectors in some JVMs, even with every helper spelt out.
 */
final class LongButterflies implements Butterflies {
  @Override
  public Shape shape() {
    return VectorTransforms.shape(LaneType.LONG, COUNT);
  }

  @Override
  public Pass pass(Step step, int stageSpan) {
    return switch (step) {
      case FORWARD_FIRST -> (r, a, in, from, to, span, s) -> forwardFirst(r, in, a);
      case FORWARD2 ->
        stageSpan == 4 * COUNT
            ? (r, a, b, from, to, span, s) -> forwardFours(r, a, from, to)
            : (r, a, b, from, to, span, s) -> forward(r, a, from, to, span);
      case FORWARD_LANES ->
        stageSpan == 2 * COUNT
            ? (r, a, b, from, to, span, s) -> forwardTwos(r, a, from, to)
            : (r, a, b, from, to, span, s) -> forwardLanes(r, a, from, to, span);
      case FORWARD_LAST -> (r, a, b, from, to, span, s) -> forwardLast(r, a, from, to);
      case CANONICAL -> (r, a, b, from, to, span, s) -> canonical(r, a, from, to);
      case POINTWISE -> (r, a, b, from, to, span, s) -> pointwise(r, a, b, from, to);
      case INVERSE_FIRST -> (r, a, in, from, to, span, s) -> inverseFirst(r, in, a, from, to);
      case INVERSE_LANES ->
        stageSpan == 2 * COUNT
            ? (r, a, b, from, to, span, s) -> inverseTwos(r, a, from, to)
            : (r, a, b, from, to, span, s) -> inverseLanes(r, a, from, to, span);
      case INVERSE2 ->
        stageSpan == 4 * COUNT
            ? (r, a, b, from, to, span, s) -> inverseFours(r, a, from, to)
            : (r, a, b, from, to, span, s) -> inverse(r, a, from, to, span);
      case INVERSE_LAST -> (r, a, b, from, to, span, scale) -> inverseLast(r, a, scale);
      default -> throw new AssertionError(step);
    };
  }

  /** Residues need no fold. */
  private static void forwardFirst(Twiddles twiddles, long[] in, long[] a) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    int m = twiddles.node(0, twiddles.degree);
    LongVector w = LONG.broadcast(twiddles.forward.residue()[m]);
    LongVector wq = LONG.broadcast(twiddles.forward.quotient()[m]);
    for (int j = 0, t = twiddles.degree / 2; j < t; j += COUNT) {
      LongVector y = shoup(load(in, j + t), w, wq, q), x = load(in, j);
      x.add(y).intoArray(a, j);
      x.add(q4).sub(y).intoArray(a, j + t);
    }
  }

  private static void forward(Twiddles twiddles, long[] a, int from, int to, int span) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    long[] table = twiddles.forward.residue(), quotient = twiddles.forward.quotient();
    for (int t = span / 2, m = twiddles.node(from, span); from < to; from += span, m++) {
      LongVector w = LONG.broadcast(table[m]), wq = LONG.broadcast(quotient[m]);
      for (int j = from; j < from + t; j += COUNT) {
        LongVector y = shoup(load(a, j + t), w, wq, q), x = fold(load(a, j), q4);
        x.add(y).intoArray(a, j);
        x.add(q4).sub(y).intoArray(a, j + t);
      }
    }
  }

  /** Blocks of four vectors, in two sweeps: an inner loop of two turns costs more than its body. */
  private static void forwardFours(Twiddles twiddles, long[] a, int from, int to) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    long[] table = twiddles.forward.residue(), quotient = twiddles.forward.quotient();
    int first = twiddles.node(from, 4 * COUNT), end = twiddles.node(to, 4 * COUNT);
    for (int column = from; column < from + 2 * COUNT; column += COUNT) {
      for (int j = column, m = first; m < end; j += 4 * COUNT, m++) {
        LongVector w = LONG.broadcast(table[m]), wq = LONG.broadcast(quotient[m]);
        LongVector y = shoup(load(a, j + 2 * COUNT), w, wq, q), x = fold(load(a, j), q4);
        x.add(y).intoArray(a, j);
        x.add(q4).sub(y).intoArray(a, j + 2 * COUNT);
      }
    }
  }

  /** Blocks of two vectors, which need no trade yet. */
  private static void forwardTwos(Twiddles twiddles, long[] a, int from, int to) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    long[] table = twiddles.forward.residue(), quotient = twiddles.forward.quotient();
    int end = twiddles.node(to, 2 * COUNT);
    for (int j = from, m = twiddles.node(from, 2 * COUNT); m < end; j += 2 * COUNT, m++) {
      LongVector w = LONG.broadcast(table[m]), wq = LONG.broadcast(quotient[m]);
      LongVector y = shoup(load(a, j + COUNT), w, wq, q), x = fold(load(a, j), q4);
      x.add(y).intoArray(a, j);
      x.add(q4).sub(y).intoArray(a, j + COUNT);
    }
  }

  private static void forwardLanes(Twiddles twiddles, long[] a, int from, int to, int span) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    long[] table = twiddles.forward.residue(), quotient = twiddles.forward.quotient();
    int t = span / 2, stride = COUNT / t;
    VectorMask<Long> traded = Lanes.traded(t);
    VectorShuffle<Long> repeat = Lanes.repeat(t);
    for (int j = from, m = twiddles.node(from, span); j < to; j += 2 * COUNT, m += stride) {
      LongVector w = loadRepeated(table, m, repeat);
      LongVector y = shoup(high(a, j, t, traded), w, loadRepeated(quotient, m, repeat), q);
      LongVector x = fold(low(a, j, t, traded), q4);
      x.add(y).intoArray(a, j);
      x.add(q4).sub(y).intoArray(a, j + COUNT);
    }
  }

  /** Leaves the lanes one trade short of their natural order. */
  private static void forwardLast(Twiddles twiddles, long[] a, int from, int to) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    long[] table = twiddles.forward.residue(), quotient = twiddles.forward.quotient();
    VectorMask<Long> traded = Lanes.traded(1);
    int end = twiddles.node(to, 2);
    for (int j = from, m = twiddles.node(from, 2); m < end; j += 2 * COUNT, m += COUNT) {
      LongVector y = shoup(high(a, j, 1, traded), load(table, m), load(quotient, m), q);
      LongVector x = fold(low(a, j, 1, traded), q4);
      storeZipped(x.add(y), x.add(q4).sub(y), a, j);
    }
  }

  private static void canonical(Twiddles twiddles, long[] a, int from, int to) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    VectorMask<Long> traded = Lanes.traded(1);
    for (int j = from; j < to; j += 2 * COUNT) {
      LongVector x = low(a, j, 1, traded), y = high(a, j, 1, traded);
      storeInOrder(foldTwice(fold(x, q4), q), foldTwice(fold(y, q4), q), a, j);
    }
  }

  /** Residues to [0, 3q). */
  private static void pointwise(Twiddles twiddles, long[] a, long[] b, int from, int to) {
    LongVector q = LONG.broadcast(twiddles.modulus.q),
        reciprocal = LONG.broadcast(twiddles.modulus.reciprocal);
    LongVector spare = LONG.broadcast(Long.SIZE - twiddles.modulus.bits);
    for (int j = from; j < to; j += COUNT) {
      barrett(load(a, j), load(b, j), spare, reciprocal, q).intoArray(b, j);
    }
  }

  private static void inverseFirst(Twiddles twiddles, long[] in, long[] a, int from, int to) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    long[] table = twiddles.inverse.residue(), quotient = twiddles.inverse.quotient();
    int end = twiddles.node(to, 2);
    for (int j = from, m = twiddles.node(from, 2); m < end; j += 2 * COUNT, m += COUNT) {
      LongVector x = loadAlternate(in, j);
      LongVector negY = q4.sub(loadAlternate(in, j + 1));
      shoup(x.add(negY), load(table, m), load(quotient, m), q).intoArray(a, j + COUNT);
      lift(x.sub(negY), q4).intoArray(a, j);
    }
  }

  /** Begins by undoing the trade of the stage before. */
  private static void inverseLanes(Twiddles twiddles, long[] a, int from, int to, int span) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    long[] table = twiddles.inverse.residue(), quotient = twiddles.inverse.quotient();
    int t = span / 2, stride = COUNT / t;
    VectorMask<Long> traded = Lanes.traded(t / 2);
    VectorShuffle<Long> repeat = Lanes.repeat(t);
    for (int j = from, m = twiddles.node(from, span); j < to; j += 2 * COUNT, m += stride) {
      LongVector w = loadRepeated(table, m, repeat), wq = loadRepeated(quotient, m, repeat);
      LongVector x = low(a, j, t / 2, traded), negY = q4.sub(high(a, j, t / 2, traded));
      lift(x.sub(negY), q4).intoArray(a, j);
      shoup(x.add(negY), w, wq, q).intoArray(a, j + COUNT);
    }
  }

  /** Blocks of two vectors. Begins by undoing the last trade. */
  private static void inverseTwos(Twiddles twiddles, long[] a, int from, int to) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    long[] table = twiddles.inverse.residue(), quotient = twiddles.inverse.quotient();
    VectorMask<Long> traded = Lanes.traded(COUNT / 2);
    int end = twiddles.node(to, 2 * COUNT);
    for (int j = from, m = twiddles.node(from, 2 * COUNT); m < end; j += 2 * COUNT, m++) {
      LongVector w = LONG.broadcast(table[m]), wq = LONG.broadcast(quotient[m]);
      LongVector x = low(a, j, COUNT / 2, traded), negY = q4.sub(high(a, j, COUNT / 2, traded));
      lift(x.sub(negY), q4).intoArray(a, j);
      shoup(x.add(negY), w, wq, q).intoArray(a, j + COUNT);
    }
  }

  /** Blocks of four vectors, in two sweeps. */
  private static void inverseFours(Twiddles twiddles, long[] a, int from, int to) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    long[] table = twiddles.inverse.residue(), quotient = twiddles.inverse.quotient();
    int first = twiddles.node(from, 4 * COUNT), end = twiddles.node(to, 4 * COUNT);
    for (int column = from; column < from + 2 * COUNT; column += COUNT) {
      for (int j = column, m = first; m < end; j += 4 * COUNT, m++) {
        LongVector w = LONG.broadcast(table[m]), wq = LONG.broadcast(quotient[m]);
        LongVector x = load(a, j), negY = q4.sub(load(a, j + 2 * COUNT));
        lift(x.sub(negY), q4).intoArray(a, j);
        shoup(x.add(negY), w, wq, q).intoArray(a, j + 2 * COUNT);
      }
    }
  }

  private static void inverse(Twiddles twiddles, long[] a, int from, int to, int span) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    long[] table = twiddles.inverse.residue(), quotient = twiddles.inverse.quotient();
    for (int t = span / 2, m = twiddles.node(from, span); from < to; from += span, m++) {
      LongVector w = LONG.broadcast(table[m]), wq = LONG.broadcast(quotient[m]);
      for (int j = from; j < from + t; j += COUNT) {
        LongVector x = load(a, j), negY = q4.sub(load(a, j + t));
        lift(x.sub(negY), q4).intoArray(a, j);
        shoup(x.add(negY), w, wq, q).intoArray(a, j + t);
      }
    }
  }

  /** The butterflies first, and then each half's factor. */
  private static void inverseLast(Twiddles twiddles, long[] a, Twiddles.Scale scale) {
    LongVector q = LONG.broadcast(twiddles.modulus.q), q4 = LONG.broadcast(4 * twiddles.modulus.q);
    int t = twiddles.degree / 2;
    for (int j = 0; j < t; j += COUNT) {
      LongVector x = load(a, j), y = load(a, j + t);
      x.add(y).intoArray(a, j);
      x.add(q4).sub(y).intoArray(a, j + t);
    }
    for (int from = 0; from <= t; from += t) {
      long factor = from == 0 ? scale.sum() : scale.difference();
      LongVector w = LONG.broadcast(Reducer.lift(factor, twiddles.modulus.q));
      LongVector wq = LONG.broadcast(from == 0 ? scale.sumQuotient() : scale.differenceQuotient());
      for (int j = from; j < from + t; j += COUNT) {
        foldTwice(shoup(load(a, j), w, wq, q), q).intoArray(a, j);
      }
    }
  }
}
