package org.polyring.ntt.internal;

import static org.polyring.ntt.internal.Reducer.fold;
import static org.polyring.ntt.internal.Reducer.lift;
import static org.polyring.ntt.internal.Reducer.shoup;

/** Scalar butterflies for any q below 2^63. Every pass takes residues and leaves residues. */
final class ExactPasses implements Family {
  @Override
  public Shape shape() {
    return new Shape(1, 2, Ending.BASE);
  }

  @Override
  public Pass pass(Step step, int stageSpan) {
    return switch (step) {
      case ENTER -> (r, a, in, from, to, span, s) -> split(r, in, a, from, to, span);
      case SPLIT2, FINISH -> (r, a, b, from, to, span, s) -> split(r, a, a, from, to, span);
      case CANONICAL, PAIR -> (r, a, b, from, to, span, s) -> {};
      case BASE -> (r, a, b, from, to, span, s) -> base(r, a, b, from, to);
      case START -> (r, a, in, from, to, span, s) -> start(r, in, a, from, to);
      case JOIN2 -> (r, a, b, from, to, span, s) -> join(r, a, from, to, span);
      case LEAVE -> (r, a, b, from, to, span, scale) -> leave(r, a, scale);
      default -> throw new AssertionError(step);
    };
  }

  private static long multiply(long x, long w, long quotient, long q) {
    return fold(shoup(x, w, quotient, q), q);
  }

  /** One loop over all butterflies, since the blocks may be as short as 2. */
  private static void split(Roots roots, long[] in, long[] a, int from, int to, int span) {
    long q = roots.modulus.q;
    long[] root = roots.forward.root(), quotient = roots.forward.quotient();
    int t = span / 2;
    for (int i = from / 2; i < to / 2; i++) {
      int j = i + (i & -t), m = roots.node(j, span);
      long x = in[j], y = multiply(in[j + t], root[m], quotient[m], q);
      a[j] = fold(x + y, q);
      a[j + t] = lift(x - y, q);
    }
  }

  private static void base(Roots roots, long[] a, long[] b, int from, int to) {
    Reducer modulus = roots.modulus;
    long q = modulus.q;
    long[] root = roots.forward.root(), quotient = roots.forward.quotient();
    for (int j = from, m = roots.node(from, 2); j < to; j += 2, m++) {
      long a0 = a[j], a1 = a[j + 1], b0 = b[j], b1 = b[j + 1];
      long low = modulus.multiply(a0, b0), high = modulus.multiply(a1, b1);
      long cross = modulus.multiply(fold(a0 + a1, q), fold(b0 + b1, q));
      // x² is the parent's root in a left child, and its negative in a right child.
      long wrapped = multiply(high, root[m >> 1], quotient[m >> 1], q);
      a[j] = (m & 1) == 0 ? fold(low + wrapped, q) : lift(low - wrapped, q);
      a[j + 1] = lift(cross - fold(low + high, q), q);
    }
  }

  private static void start(Roots roots, long[] in, long[] a, int from, int to) {
    long q = roots.modulus.q;
    long[] root = roots.inverse.root(), quotient = roots.inverse.quotient();
    for (int j = from, m = roots.node(from, 2); j < to; j += 2, m++) {
      long x = in[j], y = in[j + 1];
      a[j] = fold(x + y, q);
      a[j + 1] = multiply(lift(x - y, q), root[m], quotient[m], q);
    }
  }

  private static void join(Roots roots, long[] a, int from, int to, int span) {
    long q = roots.modulus.q;
    long[] root = roots.inverse.root(), quotient = roots.inverse.quotient();
    int t = span / 2;
    for (int i = from / 2; i < to / 2; i++) {
      int j = i + (i & -t), m = roots.node(j, span);
      long x = a[j], y = a[j + t];
      a[j] = fold(x + y, q);
      a[j + t] = multiply(lift(x - y, q), root[m], quotient[m], q);
    }
  }

  private static void leave(Roots roots, long[] a, Roots.Scale scale) {
    long q = roots.modulus.q;
    for (int j = 0, t = roots.degree / 2; j < t; j++) {
      long x = a[j], y = a[j + t];
      a[j] = multiply(fold(x + y, q), scale.sum(), scale.sumQuotient(), q);
      a[j + t] = multiply(lift(x - y, q), scale.difference(), scale.differenceQuotient(), q);
    }
  }
}
