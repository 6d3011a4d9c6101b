package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.elementwise.DoubleSums.TERMS;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.platform.LaneType;

/**
 * Array arithmetic modulo one q, on whichever backend is ready. Every method works on the first
 * {@code length} entries, which the callers check. Thread-safe.
 */
public final class Elementwise {
  /** Sums of many rows go block by block, so that the running sum stays in the L1 cache. */
  private static final int BLOCK = 1024;
  /** Double lanes scale entries below this, and three rows at once below half of it. */
  private static final long DOUBLE_INPUT_BOUND = 1L << 51;

  private final Reducer m;
  private final @Nullable LaneType lane;

  /** Chooses the kernels for a modulus. */
  public Elementwise(Reducer m) {
    this.m = m;
    lane = Backend.elementwiseLane(m);
  }

  /** out = a, for signed entries of size up to the bound. */
  public void reduce(long[] a, long bound, long[] out, int length) {
    if (bound < m.q) {
      lift(a, out, length);
    } else {
      reduce(a, out, length);
    }
  }

  // C2 vectorises the next five by itself.

  /** out = a + b. */
  public void add(long[] a, long[] b, long[] out, int length) {
    long q = m.q;
    for (int j = 0; j < length; j++) {
      out[j] = Reducer.fold(a[j] + b[j], q);
    }
  }

  /** out = a - b. */
  public void subtract(long[] a, long[] b, long[] out, int length) {
    long q = m.q;
    for (int j = 0; j < length; j++) {
      out[j] = Reducer.lift(a[j] - b[j], q);
    }
  }

  /** out = -a, on a stretch. */
  public void negate(long[] a, long[] out, int from, int to) {
    long q = m.q;
    for (int j = from; j < to; j++) {
      out[j] = Reducer.lift(-a[j], q);
    }
  }

  /** out = the representatives of a in (-q/2, q/2]. */
  public void center(long[] a, long[] out, int length) {
    for (int j = 0; j < length; j++) {
      out[j] = m.center(a[j]);
    }
  }

  /** out = a, for signed entries of size below q. */
  private void lift(long[] a, long[] out, int length) {
    long q = m.q;
    for (int j = 0; j < length; j++) {
      out[j] = Reducer.lift(a[j], q);
    }
  }

  /** out = a, read as signed. */
  public void reduce(long[] a, long[] out, int length) {
    run(Op.REDUCE, a, a, a, 0, out, length);
  }

  /** out = a·b. */
  public void multiply(long[] a, long[] b, long[] out, int length) {
    run(Op.MULTIPLY, a, b, a, 0, out, length);
  }

  /** out = c + sign·a·b, for a sign of 1 or -1. */
  public void multiplyAdd(long[] a, long[] b, int sign, long[] c, long[] out, int length) {
    run(Op.MULTIPLY_ADD, a, b, c, sign, out, length);
  }

  /** out = a·w for a residue w. */
  public void scale(long[] a, long w, long[] out, int length) {
    run(Op.SCALE, a, a, a, w, out, length);
  }

  /** out = c + a·w for a residue w. */
  public void scaleAdd(long[] a, long w, long[] c, long[] out, int length) {
    run(Op.SCALE_ADD, a, a, c, w, out, length);
  }

  /** out = the sum of a[i]·b[i] for i below count, reduced once. Out is no operand. */
  public void innerProduct(long[][] a, long[][] b, int count, long[] out, int length) {
    VectorLoops vector = vector((long) count * length);
    int whole = wholeVectors(vector, length);
    for (int from = 0; vector != null && from < whole; from += BLOCK) {
      int to = Math.min(whole, from + BLOCK);
      int i = 0;
      for (; lane == LaneType.DOUBLE && i + TERMS <= count; i += TERMS) {
        vector.run(DoubleSums::products, m, a, b, i, out, from, to);
      }
      if (i == 0) {
        Arrays.fill(out, from, to, 0);
      }
      for (; i < count; i++) {
        vector.run(Op.LAZY_MULTIPLY_ADD, m, a[i], b[i], out, 0, out, from, to);
      }
      vector.run(Op.SETTLE, m, out, out, out, 0, out, from, to);
    }
    ScalarLoops.innerProduct(m, a, b, count, out, whole, length);
  }

  /** See {@link Combination}. The table of weights has one row. */
  void combine(long[][] rows, long[][] table, long constant, long bound, long[] out, int length) {
    long[] weights = table[0];
    if (weights.length == 1 && weights[0] == 1 && bound <= m.q) {
      // The first digit of every conversion, which needs no product.
      ScalarLoops.run(Op.SETTLE, m, rows[0], out, out, constant, out, 0, length);
      return;
    }
    boolean fits = lane != LaneType.DOUBLE || bound <= DOUBLE_INPUT_BOUND;
    VectorLoops vector = fits ? vector((long) weights.length * length) : null;
    boolean grouped = lane == LaneType.DOUBLE && bound <= DOUBLE_INPUT_BOUND / 2;
    int whole = wholeVectors(vector, length);
    for (int from = 0, to; from < length; from = to) {
      VectorLoops kernels = from < whole ? vector : null;
      to = Math.min(from < whole ? whole : length, from + BLOCK);
      int i = 0;
      for (; kernels != null && grouped && i + TERMS <= weights.length; i += TERMS) {
        kernels.run(DoubleSums::multiples, m, rows, table, i, out, from, to);
      }
      for (; i < weights.length; i++) {
        Op op = i == 0 ? Op.LAZY_SCALE : Op.LAZY_SCALE_ADD;
        run(kernels, op, rows[i], out, weights[i], out, from, to);
      }
      run(kernels, Op.SETTLE, out, out, constant, out, from, to);
    }
  }

  private void run(
      @Nullable VectorLoops vector,
      Op op,
      long[] a,
      long[] c,
      long w,
      long[] out,
      int from,
      int to) {
    if (vector != null) {
      vector.run(op, m, a, a, c, w, out, from, to);
    } else {
      ScalarLoops.run(op, m, a, a, c, w, out, from, to);
    }
  }

  private void run(Op op, long[] a, long[] b, long[] c, long w, long[] out, int length) {
    VectorLoops vector = vector(length);
    int whole = wholeVectors(vector, length);
    if (vector != null && whole > 0) {
      vector.run(op, m, a, b, c, w, out, 0, whole);
    }
    if (whole < length) {
      ScalarLoops.run(op, m, a, b, c, w, out, whole, length);
    }
  }

  private @Nullable VectorLoops vector(long work) {
    return lane == null ? null : VectorLoops.ifReady(lane, work);
  }

  private static int wholeVectors(@Nullable VectorLoops vector, int length) {
    return vector == null ? 0 : length & -Backend.LANES;
  }
}
