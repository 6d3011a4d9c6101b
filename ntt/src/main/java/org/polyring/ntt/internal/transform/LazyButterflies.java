package org.polyring.ntt.internal.transform;

import static org.polyring.ntt.internal.Reducer.fold;
import static org.polyring.ntt.internal.Reducer.shoup;

import org.polyring.ntt.internal.Reducer;

/**
 * Scalar butterflies for q below 2^61, on signed values that may grow to 4q in size.
 *
 * <p>Sizes are in units of q. A Shoup product of a value of size X lies in (-X/8, 1 + X/8).
 * Forward passes keep sizes below 24/7, and inverse ones up to 2. A pass holds one stage, since two
 * need more registers than x86 has.
 */
final class LazyButterflies implements Butterflies {
  static final int MAX_BITS = 61;

  @Override
  public Shape shape() {
    return new Shape(1, 2, Ending.MONTGOMERY);
  }

  @Override
  public Pass pass(Step step, int stageSpan) {
    // An inner loop of two or four turns would cost more than its body, so those are written out.
    return switch (step) {
      case FORWARD_FIRST -> (r, a, in, from, to, span, s) -> forwardFirst(r, in, a);
      case FORWARD2 ->
        switch (stageSpan) {
          case 4 -> (r, a, b, from, to, span, s) -> forwardFours(r, a, from, to);
          case 8 -> (r, a, b, from, to, span, s) -> forwardEights(r, a, from, to);
          default -> (r, a, b, from, to, span, s) -> forward(r, a, from, to, span);
        };
      case FORWARD_LAST -> (r, a, b, from, to, span, s) -> forwardLast(r, a, from, to);
      case CANONICAL -> (r, a, b, from, to, span, s) -> canonical(r.modulus.q, a, from, to);
      case POINTWISE -> (r, a, b, from, to, span, s) -> pointwise(r.modulus.q, a, b, from, to);
      case INVERSE_FIRST -> (r, a, in, from, to, span, s) -> inverseFirst(r, in, a, from, to);
      case INVERSE2 ->
        switch (stageSpan) {
          case 4 -> (r, a, b, from, to, span, s) -> inverseFours(r, a, from, to);
          case 8 -> (r, a, b, from, to, span, s) -> inverseEights(r, a, from, to);
          default -> (r, a, b, from, to, span, s) -> inverse(r, a, from, to, span);
        };
      case INVERSE_LAST -> (r, a, b, from, to, span, scale) -> inverseLast(r, a, scale);
      default -> throw new AssertionError(step);
    };
  }

  /** Moves x by 2q towards zero: from size 4 to size 2. */
  private static long shrink(long x, long q) {
    return x - 2 * q + ((x >> 63) & (4 * q));
  }

  /** X to 3 + X/8. */
  private static void forwardPair(long[] a, int j, int k, long w, long quotient, long q) {
    long y = shoup(a[k], w, quotient, q), x = shrink(a[j], q);
    a[j] = x + y;
    a[k] = x - y;
  }

  /** Size 2 to size 2. */
  private static void inversePair(long[] a, int j, int k, long w, long quotient, long q) {
    long x = a[j], y = a[k];
    a[j] = shrink(x + y, q);
    a[k] = shoup(x - y, w, quotient, q);
  }

  /** Size 1 to 17/8. */
  private static void forwardFirst(Twiddles twiddles, long[] in, long[] a) {
    long q = twiddles.modulus.q;
    int m = twiddles.node(0, twiddles.degree);
    long w = twiddles.forward.centered()[m], quotient = twiddles.forward.quotient()[m];
    for (int j = 0, t = twiddles.degree / 2; j < t; j++) {
      long y = shoup(in[j + t], w, quotient, q), x = in[j];
      a[j] = x + y;
      a[j + t] = x - y;
    }
  }

  private static void forward(Twiddles twiddles, long[] a, int from, int to, int span) {
    long q = twiddles.modulus.q;
    long[] table = twiddles.forward.centered(), quotient = twiddles.forward.quotient();
    for (int t = span / 2, m = twiddles.node(from, span); from < to; from += span, m++) {
      long w = table[m], wq = quotient[m];
      for (int j = from; j < from + t; j++) {
        forwardPair(a, j, j + t, w, wq, q);
      }
    }
  }

  private static void forwardFours(Twiddles twiddles, long[] a, int from, int to) {
    long q = twiddles.modulus.q;
    long[] table = twiddles.forward.centered(), quotient = twiddles.forward.quotient();
    for (int j = from, m = twiddles.node(from, 4); j < to; j += 4, m++) {
      long w = table[m], wq = quotient[m];
      forwardPair(a, j, j + 2, w, wq, q);
      forwardPair(a, j + 1, j + 3, w, wq, q);
    }
  }

  private static void forwardEights(Twiddles twiddles, long[] a, int from, int to) {
    long q = twiddles.modulus.q;
    long[] table = twiddles.forward.centered(), quotient = twiddles.forward.quotient();
    for (int j = from, m = twiddles.node(from, 8); j < to; j += 8, m++) {
      long w = table[m], wq = quotient[m];
      forwardPair(a, j, j + 4, w, wq, q);
      forwardPair(a, j + 1, j + 5, w, wq, q);
      forwardPair(a, j + 2, j + 6, w, wq, q);
      forwardPair(a, j + 3, j + 7, w, wq, q);
    }
  }

  private static void forwardLast(Twiddles twiddles, long[] a, int from, int to) {
    long q = twiddles.modulus.q;
    long[] table = twiddles.forward.centered(), quotient = twiddles.forward.quotient();
    for (int j = from, m = twiddles.node(from, 2); j < to; j += 2, m++) {
      forwardPair(a, j, j + 1, table[m], quotient[m], q);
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

  private static void inverseFirst(Twiddles twiddles, long[] in, long[] a, int from, int to) {
    long q = twiddles.modulus.q;
    long[] table = twiddles.inverse.centered(), quotient = twiddles.inverse.quotient();
    for (int j = from, m = twiddles.node(from, 2); j < to; j += 2, m++) {
      long x = in[j], y = in[j + 1];
      a[j] = shrink(x + y, q);
      a[j + 1] = shoup(x - y, table[m], quotient[m], q);
    }
  }

  private static void inverse(Twiddles twiddles, long[] a, int from, int to, int span) {
    long q = twiddles.modulus.q;
    long[] table = twiddles.inverse.centered(), quotient = twiddles.inverse.quotient();
    for (int t = span / 2, m = twiddles.node(from, span); from < to; from += span, m++) {
      long w = table[m], wq = quotient[m];
      for (int j = from; j < from + t; j++) {
        inversePair(a, j, j + t, w, wq, q);
      }
    }
  }

  private static void inverseFours(Twiddles twiddles, long[] a, int from, int to) {
    long q = twiddles.modulus.q;
    long[] table = twiddles.inverse.centered(), quotient = twiddles.inverse.quotient();
    for (int j = from, m = twiddles.node(from, 4); j < to; j += 4, m++) {
      long w = table[m], wq = quotient[m];
      inversePair(a, j, j + 2, w, wq, q);
      inversePair(a, j + 1, j + 3, w, wq, q);
    }
  }

  private static void inverseEights(Twiddles twiddles, long[] a, int from, int to) {
    long q = twiddles.modulus.q;
    long[] table = twiddles.inverse.centered(), quotient = twiddles.inverse.quotient();
    for (int j = from, m = twiddles.node(from, 8); j < to; j += 8, m++) {
      long w = table[m], wq = quotient[m];
      inversePair(a, j, j + 4, w, wq, q);
      inversePair(a, j + 1, j + 5, w, wq, q);
      inversePair(a, j + 2, j + 6, w, wq, q);
      inversePair(a, j + 3, j + 7, w, wq, q);
    }
  }

  /** Size 2 to residues. A negative operand is made positive, and so then is its product. */
  private static void inverseLast(Twiddles twiddles, long[] a, Twiddles.Scale scale) {
    long q = twiddles.modulus.q;
    long u = scale.sum(), uq = scale.sumQuotient();
    long v = scale.difference(), vq = scale.differenceQuotient();
    for (int j = 0, t = twiddles.degree / 2; j < t; j++) {
      long x = a[j], y = a[j + t];
      a[j] = fold(shoup(Reducer.lift(x + y, 4 * q), u, uq, q), q);
      a[j + t] = fold(shoup(Reducer.lift(x - y, 4 * q), v, vq, q), q);
    }
  }
}
