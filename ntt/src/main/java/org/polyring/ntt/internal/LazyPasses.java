package org.polyring.ntt.internal;

import static org.polyring.ntt.internal.Reducer.fold;
import static org.polyring.ntt.internal.Reducer.shoup;

/**
 * Scalar butterflies for q below 2^60, on signed values that may grow to 8q in size.
 *
 * <p>Bounds are in units of q. A Shoup product of a value of size X lies in (-X/16, 1 + X/16), so
 * no butterfly needs a comparison. Two-stage passes pull sizes towards 3.8 forward and 4/3 back.
 */
final class LazyPasses implements Family {
  static final int MAX_BITS = 60;
  /** Up to this distance an inner loop costs more than its body, so the loops change places. */
  private static final int SHORT = 8;

  @Override
  public Shape shape() {
    return new Shape(1, 4, true);
  }

  @Override
  public Pass pass(Step step) {
    return switch (step) {
      case ENTER, SPLIT2 ->
        (r, a, in, from, to, span, s) -> split2(r, step == Step.ENTER ? in : a, a, from, to, span);
      case SPLIT4 -> (r, a, b, from, to, span, s) -> split4(r, a, from, to, span);
      case FINISH -> (r, a, b, from, to, span, s) -> finish(r, a, from, to);
      case CANONICAL, PAIR -> (r, a, b, from, to, span, s) -> canonical(r, a, from, to);
      case BASE ->
        (r, a, b, from, to, span, s) -> {
          canonical(r, a, from, to);
          ExactPasses.base(r, a, b, from, to);
        };
      case START -> (r, a, in, from, to, span, s) -> ExactPasses.start(r, in, a, from, to);
      case JOIN4 -> (r, a, b, from, to, span, s) -> join4(r, a, from, to, span);
      case JOIN2 -> (r, a, b, from, to, span, s) -> join2(r, a, from, to, span);
      case LEAVE -> (r, a, b, from, to, span, scale) -> leave(r, a, scale);
      default -> throw new AssertionError(step);
    };
  }

  /** Like a Shoup product with 1, whose quotient is that of node 0. */
  private static long reduce(long x, long oneQuotient, long q) {
    return x - Math.multiplyHigh(x, oneQuotient) * q;
  }

  /** X to X + 1 + X/16. It runs too seldom to need a reduction. */
  private static void split2(Roots roots, long[] in, long[] a, int from, int to, int span) {
    long q = roots.modulus.q;
    int t = span / 2;
    for (int m = roots.node(from, span); from < to; from += span, m++) {
      long w = roots.forward.root()[m], wq = roots.forward.quotient()[m];
      for (int j = from; j < from + t; j++) {
        long x = in[j], y = shoup(in[j + t], w, wq, q);
        a[j] = x + y;
        a[j + t] = x - y;
      }
    }
  }

  /** X to 3 + X/8 + (1 + 17X/16)/16. Only x0 escapes every product, so only x0 is reduced. */
  private static void split4(Roots roots, long[] a, int from, int to, int span) {
    long q = roots.modulus.q;
    long[] root = roots.forward.root(), quotient = roots.forward.quotient();
    long one = quotient[0];
    int t = span / 4;
    int first = roots.node(from, span), end = roots.node(to, span);
    if (t <= SHORT) {
      for (int offset = from; offset < from + t; offset++) {
        for (int m = first, j = offset; m < end; m++, j += span) {
          split4(a, j, t, root, quotient, m, one, q);
        }
      }
    } else {
      for (int m = first; m < end; m++, from += span) {
        for (int j = from; j < from + t; j++) {
          split4(a, j, t, root, quotient, m, one, q);
        }
      }
    }
  }

  private static void split4(
      long[] a, int j, int t, long[] root, long[] quotient, int m, long one, long q) {
    long x2 = shoup(a[j + 2 * t], root[m], quotient[m], q);
    long x3 = shoup(a[j + 3 * t], root[m], quotient[m], q);
    long x0 = reduce(a[j], one, q), x1 = a[j + t];
    long y1 = shoup(x1 + x3, root[2 * m], quotient[2 * m], q);
    long y3 = shoup(x1 - x3, root[2 * m + 1], quotient[2 * m + 1], q);
    a[j] = x0 + x2 + y1;
    a[j + t] = x0 + x2 - y1;
    a[j + 2 * t] = x0 - x2 + y3;
    a[j + 3 * t] = x0 - x2 - y3;
  }

  /** X to X + 1 + X/16. */
  private static void finish(Roots roots, long[] a, int from, int to) {
    long q = roots.modulus.q;
    long[] root = roots.forward.root(), quotient = roots.forward.quotient();
    for (int j = from, m = roots.node(from, 2); j < to; j += 2, m++) {
      long x = a[j], y = shoup(a[j + 1], root[m], quotient[m], q);
      a[j] = x + y;
      a[j + 1] = x - y;
    }
  }

  /** Any size to residues. */
  private static void canonical(Roots roots, long[] a, int from, int to) {
    long q = roots.modulus.q, one = roots.forward.quotient()[0];
    for (int j = from; j < to; j++) {
      a[j] = fold(reduce(a[j], one, q) + ((a[j] >> 63) & q), q);
    }
  }

  /** X, below 2, to 1 + X/4. */
  private static void join4(Roots roots, long[] a, int from, int to, int span) {
    long q = roots.modulus.q;
    long[] root = roots.inverse.root(), quotient = roots.inverse.quotient();
    long one = quotient[0];
    int t = span / 4;
    int first = roots.node(from, span), end = roots.node(to, span);
    if (t <= SHORT) {
      for (int offset = from; offset < from + t; offset++) {
        for (int m = first, j = offset; m < end; m++, j += span) {
          join4(a, j, t, root, quotient, m, one, q);
        }
      }
    } else {
      for (int m = first; m < end; m++, from += span) {
        for (int j = from; j < from + t; j++) {
          join4(a, j, t, root, quotient, m, one, q);
        }
      }
    }
  }

  private static void join4(
      long[] a, int j, int t, long[] root, long[] quotient, int m, long one, long q) {
    long x0 = a[j], x1 = a[j + t], x2 = a[j + 2 * t], x3 = a[j + 3 * t];
    long y0 = x0 + x1, y1 = shoup(x0 - x1, root[2 * m], quotient[2 * m], q);
    long y2 = x2 + x3, y3 = shoup(x2 - x3, root[2 * m + 1], quotient[2 * m + 1], q);
    a[j] = reduce(y0 + y2, one, q);
    a[j + t] = y1 + y3 - q; // Two products centre on q.
    a[j + 2 * t] = shoup(y0 - y2, root[m], quotient[m], q);
    a[j + 3 * t] = shoup(y1 - y3, root[m], quotient[m], q);
  }

  /** X, below 4, to 1 + X/8. */
  private static void join2(Roots roots, long[] a, int from, int to, int span) {
    long q = roots.modulus.q, one = roots.inverse.quotient()[0];
    int t = span / 2;
    for (int m = roots.node(from, span); from < to; from += span, m++) {
      long w = roots.inverse.root()[m], wq = roots.inverse.quotient()[m];
      for (int j = from; j < from + t; j++) {
        long x = a[j], y = a[j + t];
        a[j] = reduce(x + y, one, q);
        a[j + t] = shoup(x - y, w, wq, q);
      }
    }
  }

  /** X, below 2, to residues. The offset keeps both operands, and so both products, positive. */
  private static void leave(Roots roots, long[] a, Roots.Scale scale) {
    long q = roots.modulus.q;
    long u = scale.sum(), uq = scale.sumQuotient();
    long v = scale.difference(), vq = scale.differenceQuotient();
    for (int j = 0, t = roots.degree / 2; j < t; j++) {
      long x = a[j] + 4 * q, y = a[j + t];
      a[j] = fold(shoup(x + y, u, uq, q), q);
      a[j + t] = fold(shoup(x - y, v, vq, q), q);
    }
  }
}
