package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.Reducer.fold;
import static org.polyring.ntt.internal.Reducer.lift;
import static org.polyring.ntt.internal.Reducer.shoup;

import java.util.Arrays;
import org.polyring.ntt.internal.Reducer;

/** Elementwise loops for every modulus. Their lazy sums are plain residues. */
final class ScalarLoops {
  /** So many products share one reduction, for moduli of up to so many bits. */
  static final int TERMS = 4, GROUPED_BITS = 60;

  private ScalarLoops() {}

  static void run(
      Op op, Reducer m, long[] a, long[] b, long[] c, long w, long[] out, int from, int to) {
    switch (op) {
      case REDUCE -> reduce(m, a, out, from, to);
      case MULTIPLY -> multiply(m, a, b, out, from, to);
      case MULTIPLY_ADD -> multiplyAdd(m, a, b, c, w, out, from, to);
      case LAZY_MULTIPLY_ADD -> multiplyAdd(m, a, b, c, 1, out, from, to);
      case SCALE, LAZY_SCALE -> scale(m, a, w, out, from, to);
      case SCALE_ADD, LAZY_SCALE_ADD -> scaleAdd(m, a, w, c, out, from, to);
      case SETTLE -> addConstant(m.q, a, w, out, from, to);
    }
  }

  private static void reduce(Reducer m, long[] a, long[] out, int from, int to) {
    for (int j = from; j < to; j++) {
      out[j] = m.reduce(a[j]);
    }
  }

  private static void multiply(Reducer m, long[] a, long[] b, long[] out, int from, int to) {
    for (int j = from; j < to; j++) {
      out[j] = m.multiply(a[j], b[j]);
    }
  }

  private static void multiplyAdd(
      Reducer m, long[] a, long[] b, long[] c, long sign, long[] out, int from, int to) {
    for (int j = from; j < to; j++) {
      long product = m.multiply(a[j], b[j]);
      out[j] = sign > 0 ? fold(c[j] + product, m.q) : lift(c[j] - product, m.q);
    }
  }

  /** Here and in {@link #scaleAdd}, a may hold any values that are not negative. */
  private static void scale(Reducer m, long[] a, long w, long[] out, int from, int to) {
    long q = m.q, quotient = m.quotient(w), centered = m.centered(w, quotient);
    for (int j = from; j < to; j++) {
      out[j] = fold(shoup(a[j], centered, quotient, q), q);
    }
  }

  private static void scaleAdd(
      Reducer m, long[] a, long w, long[] c, long[] out, int from, int to) {
    long q = m.q, quotient = m.quotient(w), centered = m.centered(w, quotient);
    for (int j = from; j < to; j++) {
      out[j] = fold(c[j] + fold(shoup(a[j], centered, quotient, q), q), q);
    }
  }

  private static void addConstant(long q, long[] a, long w, long[] out, int from, int to) {
    for (int j = from; j < to; j++) {
      out[j] = fold(a[j] + w, q);
    }
  }

  static void innerProduct(
      Reducer m, long[][] a, long[][] b, int count, long[] out, int from, int to) {
    if (m.bits > GROUPED_BITS) {
      wideInnerProduct(m, a, b, count, out, from, to);
      return;
    }
    Arrays.fill(out, from, to, 0);
    int i = 0;
    for (; i + TERMS <= count; i += TERMS) {
      addProducts(m, a, b, i, out, from, to);
    }
    for (; i < count; i++) {
      multiplyAdd(m, a[i], b[i], out, 1, out, from, to);
    }
  }

  /**
   * Barrett's reduction, once for four products. Their truncations and that of the reciprocal each
   * cost the quotient less than 1, and the last floor less than 2. With out, that leaves below 8q.
   */
  private static void addProducts(
      Reducer m, long[][] a, long[][] b, int first, long[] out, int from, int to) {
    long[] a0 = a[first], a1 = a[first + 1], a2 = a[first + 2], a3 = a[first + 3];
    long[] b0 = b[first], b1 = b[first + 1], b2 = b[first + 2], b3 = b[first + 3];
    long q = m.q, reciprocal = m.reciprocal >>> 1;
    for (int j = from, spare = 63 - m.bits; j < to; j++) {
      long low = out[j] + a0[j] * b0[j] + a1[j] * b1[j] + a2[j] * b2[j] + a3[j] * b3[j];
      long top = Math.multiplyHigh(a0[j] << spare, b0[j] << 2)
          + Math.multiplyHigh(a1[j] << spare, b1[j] << 2)
          + Math.multiplyHigh(a2[j] << spare, b2[j] << 2)
          + Math.multiplyHigh(a3[j] << spare, b3[j] << 2);
      long rest = low - Math.multiplyHigh(top, reciprocal) * (2 * q);
      out[j] = fold(fold(fold(rest, 4 * q), 2 * q), q);
    }
  }

  /** Sums products in 128 bits, and reduces only when the next one might not fit. */
  private static void wideInnerProduct(
      Reducer m, long[][] a, long[][] b, int count, long[] out, int from, int to) {
    int batch = 1 << (126 - 2 * m.bits);
    for (int j = from; j < to; j++) {
      long sum = 0;
      for (int first = 0; first < count; first += batch) {
        long high = 0, low = sum;
        for (int i = first, end = Math.min(count, first + batch); i < end; i++) {
          long x = a[i][j], y = b[i][j], product = x * y, next = low + product;
          long carry = ((low & product) | ((low | product) & ~next)) >>> 63;
          high += Math.multiplyHigh(x, y) + carry;
          low = next;
        }
        sum = m.reduce(high, low);
      }
      out[j] = sum;
    }
  }

  /** See {@link Combination}. */
  static void combine(
      Reducer m, long[][] rows, long[] weights, long constant, long[] out, int from, int to) {
    scale(m, rows[0], weights[0], out, from, to);
    for (int i = 1; i < weights.length; i++) {
      scaleAdd(m, rows[i], weights[i], out, out, from, to);
    }
    addConstant(m.q, out, constant, out, from, to);
  }
}
