package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.elementwise.DoubleSums.TERMS;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.platform.KernelSet;
import org.polyring.ntt.internal.platform.LaneType;

/**
 * Array arithmetic modulo one q, on whichever backend is ready. Every method works on the first
 * {@code length} entries, which the callers check. Thread-safe.
 */
public final class Elementwise {
  /**
   * Sums of many rows go block by block, so that the running sum stays in the L2 cache. Blocks that
   * fit L1 are slower: they end before the processor has learnt to fetch a row ahead.
   */
  static final int BLOCK = 16384;

  /** Double lanes scale entries below this, and three rows at once below half of it. */
  private static final long DOUBLE_INPUT_BOUND = 1L << 51;

  private final Reducer m;
  private final @Nullable VectorLoops vector;

  /** Chooses the kernels for a modulus. */
  public Elementwise(Reducer m) {
    this.m = m;
    LaneType lanes = LaneType.of(m.q);
    vector = lanes == null ? null : VectorLoops.of(lanes);
  }

  /** Takes notice of work that will come to every operation in these lanes. */
  public static void expect(LaneType lanes, long coefficients) {
    VectorLoops.of(lanes).arrays.expect(coefficients);
    VectorLoops.of(lanes).sums.expect(coefficients);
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

  /** out = the sum of a[i]·b[i] for i below count, reduced late. Out is no operand. */
  public void innerProduct(long[][] a, long[][] b, int count, long[] out, int length) {
    int whole = vector == null ? 0 : wholeVectors(vector.sums, count, length);
    for (int from = 0; vector != null && from < whole; from += BLOCK) {
      int to = Math.min(whole, from + BLOCK);
      int i = 0;
      while (vector.lanes == LaneType.DOUBLE && count - i > 1) {
        boolean two = (count - i) % TERMS != 0;
        vector.run(two ? DoubleSums.TWO_PRODUCTS : DoubleSums.PRODUCTS, m, a, b, i, out, from, to);
        i += two ? 2 : TERMS;
      }
      if (i == 0) {
        Arrays.fill(out, from, to, 0);
      }
      for (; i < count; i++) {
        vector.run(Op.LAZY_MULTIPLY_ADD, m, a[i], b[i], out, 0, out, from, to);
      }
      vector.run(Op.SETTLE, m, out, out, out, 0, out, from, to);
    }
    for (int from = whole; from < length; from += BLOCK) {
      ScalarLoops.innerProduct(m, a, b, count, out, from, Math.min(length, from + BLOCK));
    }
  }

  /**
   * An inner product in which each entry of b stands for a run of equal ones. The length of out is a
   * power of two, and out is no operand. Returns false, with nothing written, unless double lanes
   * are ready and all runs are the same whole number of vectors.
   */
  public boolean tryCompactProduct(long[][] a, long[][] b, long[] out) {
    int length = out.length;
    boolean suits = a.length > 0 && b[0].length < length;
    for (long[] row : b) {
      suits &= row.length == b[0].length;
    }
    // Asking for the lanes loads the Vector API, so it comes last.
    if (!suits
        || vector == null
        || vector.lanes != LaneType.DOUBLE
        || !vector.sums.isReady((long) a.length * length)
        || length / b[0].length < Backend.LANES) {
      return false;
    }
    for (int from = 0; from < length; from += BLOCK) {
      int to = Math.min(length, from + BLOCK);
      for (int i = 0; i < a.length; i += TERMS) {
        vector.run(DoubleSums.COMPACT, m, a, b, i, out, from, to);
      }
      vector.run(Op.SETTLE, m, out, out, out, 0, out, from, to);
    }
    return true;
  }

  /** See {@link Combination}. The table of weights has one row. */
  void combine(long[][] rows, long[][] table, long constant, long bound, long[] out, int length) {
    long[] weights = table[0];
    if (weights.length == 1 && weights[0] == 1 && bound <= m.q) {
      // The first digit of every conversion, which needs no product.
      ScalarLoops.run(Op.SETTLE, m, rows[0], out, out, constant, out, 0, length);
      return;
    }
    boolean doubles = vector != null && vector.lanes == LaneType.DOUBLE;
    int whole = vector == null || (doubles && bound > DOUBLE_INPUT_BOUND)
        ? 0
        : wholeVectors(vector.sums, weights.length, length);
    boolean grouped = doubles && bound <= DOUBLE_INPUT_BOUND / 2;
    for (int from = 0; vector != null && from < whole; from += BLOCK) {
      int to = Math.min(whole, from + BLOCK);
      int i = 0;
      for (; grouped && i + TERMS <= weights.length; i += TERMS) {
        vector.run(DoubleSums.MULTIPLES, m, rows, table, i, out, from, to);
      }
      for (; i < weights.length; i++) {
        Op op = i == 0 ? Op.LAZY_SCALE : Op.LAZY_SCALE_ADD;
        vector.run(op, m, rows[i], out, out, weights[i], out, from, to);
      }
      vector.run(Op.SETTLE, m, out, out, out, constant, out, from, to);
    }
    for (int from = whole; from < length; from += BLOCK) {
      ScalarLoops.combine(m, rows, weights, constant, out, from, Math.min(length, from + BLOCK));
    }
  }

  private void run(Op op, long[] a, long[] b, long[] c, long w, long[] out, int length) {
    int whole = vector == null ? 0 : wholeVectors(vector.arrays, 1, length);
    if (vector != null && whole > 0) {
      vector.run(op, m, a, b, c, w, out, 0, whole);
    }
    if (whole < length) {
      ScalarLoops.run(op, m, a, b, c, w, out, whole, length);
    }
  }

  /** How many entries of each row the vector loops take. */
  static int wholeVectors(KernelSet kernels, int rows, int length) {
    return kernels.isReady((long) rows * length) ? length & -Backend.LANES : 0;
  }
}
