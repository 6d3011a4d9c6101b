package org.polyring.ntt.internal.transform;

import static org.polyring.ntt.internal.Reducer.fold;
import static org.polyring.ntt.internal.Reducer.lift;
import static org.polyring.ntt.internal.Reducer.shoup;

import org.polyring.ntt.internal.Reducer;

/** Scalar butterflies for any q below 2^63. Every pass takes residues and leaves residues. */
final class ExactButterflies implements Butterflies {
  @Override
  public Shape shape() {
    return new Shape(1, 2, Ending.BASE_CASE);
  }

  @Override
  public Pass pass(Step step, int stageSpan) {
    return switch (step) {
      case FORWARD_FIRST -> (r, a, in, from, to, span, s) -> forward(r, in, a, from, to, span);
      case FORWARD2, FORWARD_LAST ->
        (r, a, b, from, to, span, s) -> forward(r, a, a, from, to, span);
      case CANONICAL, PAIR -> (r, a, b, from, to, span, s) -> {};
      case BASE_CASE -> (r, a, b, from, to, span, s) -> baseCase(r, a, b, from, to);
      case INVERSE_FIRST -> (r, a, in, from, to, span, s) -> inverse(r, in, a, from, to, span);
      case INVERSE2 -> (r, a, b, from, to, span, s) -> inverse(r, a, a, from, to, span);
      case INVERSE_LAST -> (r, a, b, from, to, span, scale) -> inverseLast(r, a, scale);
      default -> throw new AssertionError(step);
    };
  }

  private static long multiply(long x, long w, long quotient, long q) {
    return fold(shoup(x, w, quotient, q), q);
  }

  /** One loop over all butterflies, since the blocks may be as short as 2. */
  private static void forward(Twiddles twiddles, long[] in, long[] a, int from, int to, int span) {
    long q = twiddles.modulus.q;
    long[] table = twiddles.forward.centered(), quotient = twiddles.forward.quotient();
    int t = span / 2;
    for (int i = from / 2; i < to / 2; i++) {
      int j = i + (i & -t), m = twiddles.node(j, span);
      long x = in[j], y = multiply(in[j + t], table[m], quotient[m], q);
      a[j] = fold(x + y, q);
      a[j + t] = lift(x - y, q);
    }
  }

  private static void baseCase(Twiddles twiddles, long[] a, long[] b, int from, int to) {
    Reducer modulus = twiddles.modulus;
    long q = modulus.q;
    long[] table = twiddles.forward.centered(), quotient = twiddles.forward.quotient();
    for (int j = from, m = twiddles.node(from, 2); j < to; j += 2, m++) {
      long a0 = a[j], a1 = a[j + 1], b0 = b[j], b1 = b[j + 1];
      long low = modulus.multiply(a0, b0), high = modulus.multiply(a1, b1);
      long cross = modulus.multiply(fold(a0 + a1, q), fold(b0 + b1, q));
      // x² is the parent's root in a left child, and its negative in a right child.
      long wrapped = multiply(high, table[m >> 1], quotient[m >> 1], q);
      a[j] = (m & 1) == 0 ? fold(low + wrapped, q) : lift(low - wrapped, q);
      a[j + 1] = lift(cross - fold(low + high, q), q);
    }
  }

  private static void inverse(Twiddles twiddles, long[] in, long[] a, int from, int to, int span) {
    long q = twiddles.modulus.q;
    long[] table = twiddles.inverse.centered(), quotient = twiddles.inverse.quotient();
    int t = span / 2;
    for (int i = from / 2; i < to / 2; i++) {
      int j = i + (i & -t), m = twiddles.node(j, span);
      long x = in[j], y = in[j + t];
      a[j] = fold(x + y, q);
      a[j + t] = multiply(lift(x - y, q), table[m], quotient[m], q);
    }
  }

  private static void inverseLast(Twiddles twiddles, long[] a, Twiddles.Scale scale) {
    long q = twiddles.modulus.q;
    for (int j = 0, t = twiddles.degree / 2; j < t; j++) {
      long x = a[j], y = a[j + t];
      a[j] = multiply(fold(x + y, q), scale.sum(), scale.sumQuotient(), q);
      a[j + t] = multiply(lift(x - y, q), scale.difference(), scale.differenceQuotient(), q);
    }
  }
}
