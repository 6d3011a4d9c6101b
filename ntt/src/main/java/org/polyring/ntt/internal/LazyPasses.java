package org.polyring.ntt.internal;

import static org.polyring.ntt.internal.Reducer.fold;
import static org.polyring.ntt.internal.Reducer.shoup;

/**
 * Scalar butterflies for q below 2^61, on signed values that may grow to 4q in size.
 *
 * <p>Sizes are in units of q. A Shoup product of a value of size X lies in (-X/8, 1 + X/8).
 * Forward passes keep sizes below 24/7, and inverse ones up to 2. A pass holds one stage, since two
 * need more registers than x86 has.
 */
final class LazyPasses implements Family {
  static final int MAX_BITS = 61;

  @Override
  public Shape shape() {
    return new Shape(1, 2, Ending.MONTGOMERY);
  }

  @Override
  public Pass pass(Step step, int stageSpan) {
    // An inner loop of two or four turns would cost more than its body, so those are written out.
    return switch (step) {
      case ENTER -> (r, a, in, from, to, span, s) -> enter(r, in, a);
      case SPLIT2 ->
        switch (stageSpan) {
          case 4 -> (r, a, b, from, to, span, s) -> splitFours(r, a, from, to);
          case 8 -> (r, a, b, from, to, span, s) -> splitEights(r, a, from, to);
          default -> (r, a, b, from, to, span, s) -> split(r, a, from, to, span);
        };
      case FINISH -> (r, a, b, from, to, span, s) -> finish(r, a, from, to);
      case CANONICAL -> (r, a, b, from, to, span, s) -> canonical(r.modulus.q, a, from, to);
      case POINTWISE -> (r, a, b, from, to, span, s) -> pointwise(r.modulus.q, a, b, from, to);
      case START -> (r, a, in, from, to, span, s) -> start(r, in, a, from, to);
      case JOIN2 ->
        switch (stageSpan) {
          case 4 -> (r, a, b, from, to, span, s) -> joinFours(r, a, from, to);
          case 8 -> (r, a, b, from, to, span, s) -> joinEights(r, a, from, to);
          default -> (r, a, b, from, to, span, s) -> join(r, a, from, to, span);
        };
      case LEAVE -> (r, a, b, from, to, span, scale) -> leave(r, a, scale);
      default -> throw new AssertionError(step);
    };
  }

  /** Moves x by 2q towards zero: from size 4 to size 2. */
  private static long shrink(long x, long q) {
    return x - 2 * q + ((x >> 63) & (4 * q));
  }

  /** X to 3 + X/8. */
  private static void splitPair(long[] a, int j, int k, long w, long quotient, long q) {
    long y = shoup(a[k], w, quotient, q), x = shrink(a[j], q);
    a[j] = x + y;
    a[k] = x - y;
  }

  /** Size 2 to size 2. */
  private static void joinPair(long[] a, int j, int k, long w, long quotient, long q) {
    long x = a[j], y = a[k];
    a[j] = shrink(x + y, q);
    a[k] = shoup(x - y, w, quotient, q);
  }

  /** Size 1 to 17/8. */
  private static void enter(Roots roots, long[] in, long[] a) {
    long q = roots.modulus.q;
    int m = roots.node(0, roots.degree);
    long w = roots.forward.root()[m], quotient = roots.forward.quotient()[m];
    for (int j = 0, t = roots.degree / 2; j < t; j++) {
      long y = shoup(in[j + t], w, quotient, q), x = in[j];
      a[j] = x + y;
      a[j + t] = x - y;
    }
  }

  private static void split(Roots roots, long[] a, int from, int to, int span) {
    long q = roots.modulus.q;
    long[] root = roots.forward.root(), quotient = roots.forward.quotient();
    for (int t = span / 2, m = roots.node(from, span); from < to; from += span, m++) {
      long w = root[m], wq = quotient[m];
      for (int j = from; j < from + t; j++) {
        splitPair(a, j, j + t, w, wq, q);
      }
    }
  }

  private static void splitFours(Roots roots, long[] a, int from, int to) {
    long q = roots.modulus.q;
    long[] root = roots.forward.root(), quotient = roots.forward.quotient();
    for (int j = from, m = roots.node(from, 4); j < to; j += 4, m++) {
      long w = root[m], wq = quotient[m];
      splitPair(a, j, j + 2, w, wq, q);
      splitPair(a, j + 1, j + 3, w, wq, q);
    }
  }

  private static void splitEights(Roots roots, long[] a, int from, int to) {
    long q = roots.modulus.q;
    long[] root = roots.forward.root(), quotient = roots.forward.quotient();
    for (int j = from, m = roots.node(from, 8); j < to; j += 8, m++) {
      long w = root[m], wq = quotient[m];
      splitPair(a, j, j + 4, w, wq, q);
      splitPair(a, j + 1, j + 5, w, wq, q);
      splitPair(a, j + 2, j + 6, w, wq, q);
      splitPair(a, j + 3, j + 7, w, wq, q);
    }
  }

  private static void finish(Roots roots, long[] a, int from, int to) {
    long q = roots.modulus.q;
    long[] root = roots.forward.root(), quotient = roots.forward.quotient();
    for (int j = from, m = roots.node(from, 2); j < to; j += 2, m++) {
      splitPair(a, j, j + 1, root[m], quotient[m], q);
    }
  }

  /** Any size below 4 to residues. C2 vectorises it. */
  private static void canonical(long q, long[] a, int from, int to) {
    for (int j = from; j < to; j++) {
      a[j] = fold(fold(Reducer.lift(a[j], 4 * q), 2 * q), q);
    }
  }

  /** X to 1/2 + X²/8, by Montgomery's reduction, which also divides by 2^64. */
  private static void pointwise(long q, long[] a, long[] b, int from, int to) {
    long inverse = q; // Right to 3 bits, and each step of Newton's iteration doubles that.
    for (int i = 0; i < 5; i++) {
      inverse *= 2 - q * inverse;
    }
    for (int j = from; j < to; j++) {
      long x = a[j], y = b[j];
      b[j] = Math.multiplyHigh(x, y) - Math.multiplyHigh(x * y * inverse, q);
    }
  }

  private static void start(Roots roots, long[] in, long[] a, int from, int to) {
    long q = roots.modulus.q;
    long[] root = roots.inverse.root(), quotient = roots.inverse.quotient();
    for (int j = from, m = roots.node(from, 2); j < to; j += 2, m++) {
      long x = in[j], y = in[j + 1];
      a[j] = shrink(x + y, q);
      a[j + 1] = shoup(x - y, root[m], quotient[m], q);
    }
  }

  private static void join(Roots roots, long[] a, int from, int to, int span) {
    long q = roots.modulus.q;
    long[] root = roots.inverse.root(), quotient = roots.inverse.quotient();
    for (int t = span / 2, m = roots.node(from, span); from < to; from += span, m++) {
      long w = root[m], wq = quotient[m];
      for (int j = from; j < from + t; j++) {
        joinPair(a, j, j + t, w, wq, q);
      }
    }
  }

  private static void joinFours(Roots roots, long[] a, int from, int to) {
    long q = roots.modulus.q;
    long[] root = roots.inverse.root(), quotient = roots.inverse.quotient();
    for (int j = from, m = roots.node(from, 4); j < to; j += 4, m++) {
      long w = root[m], wq = quotient[m];
      joinPair(a, j, j + 2, w, wq, q);
      joinPair(a, j + 1, j + 3, w, wq, q);
    }
  }

  private static void joinEights(Roots roots, long[] a, int from, int to) {
    long q = roots.modulus.q;
    long[] root = roots.inverse.root(), quotient = roots.inverse.quotient();
    for (int j = from, m = roots.node(from, 8); j < to; j += 8, m++) {
      long w = root[m], wq = quotient[m];
      joinPair(a, j, j + 4, w, wq, q);
      joinPair(a, j + 1, j + 5, w, wq, q);
      joinPair(a, j + 2, j + 6, w, wq, q);
      joinPair(a, j + 3, j + 7, w, wq, q);
    }
  }

  /** Size 2 to residues. A negative operand is made positive, and so then is its product. */
  private static void leave(Roots roots, long[] a, Roots.Scale scale) {
    long q = roots.modulus.q;
    long u = scale.sum(), uq = scale.sumQuotient();
    long v = scale.difference(), vq = scale.differenceQuotient();
    for (int j = 0, t = roots.degree / 2; j < t; j++) {
      long x = a[j], y = a[j + t];
      a[j] = fold(shoup(Reducer.lift(x + y, 4 * q), u, uq, q), q);
      a[j + t] = fold(shoup(Reducer.lift(x - y, 4 * q), v, vq, q), q);
    }
  }
}
