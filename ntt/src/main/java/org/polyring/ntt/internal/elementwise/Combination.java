package org.polyring.ntt.internal.elementwise;

import java.util.Arrays;
import org.polyring.ntt.internal.Reducer;

/**
 * A fixed weighted sum of rows, plus a constant, modulo q: the inner loop of every conversion
 * between bases. Immutable and thread-safe.
 */
public final class Combination {
  private final Elementwise arithmetic;
  private final long[][] weights;
  private final long constant;
  private final long inputBound;

  private Combination(Reducer m, long[] weights, long constant, long inputBound) {
    arithmetic = new Elementwise(m);
    this.weights = new long[][] {Arrays.stream(weights).map(m::reduce).toArray()};
    this.constant = m.reduce(constant);
    this.inputBound = inputBound;
  }

  /** Takes one or more signed weights, and rows whose entries lie in [0, inputBound). */
  public static Combination of(long q, long[] weights, long constant, long inputBound) {
    assert weights.length > 0;
    return new Combination(new Reducer(q), weights, constant, inputBound);
  }

  /** Writes the first entries of out, which may be rows[0] but no other row. */
  public void apply(long[][] rows, long[] out, int length) {
    arithmetic.combine(rows, weights, constant, inputBound, out, length);
  }
}
