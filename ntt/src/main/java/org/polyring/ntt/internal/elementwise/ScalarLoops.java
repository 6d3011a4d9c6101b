package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.Reducer.fold;
import static org.polyring.ntt.internal.Reducer.lift;
import static org.polyring.ntt.internal.Reducer.shoup;

import org.polyring.ntt.internal.Reducer;

/** Elementwise loops for every modulus. Their lazy sums are plain residues. */
final class ScalarLoops {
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

  /** Sums products in 128 bits, and reduces only when the next one might not fit. */
  static void innerProduct(
      Reducer m, long[][] a, long[][] b, int count, long[] out, int from, int to) {
    int batch = 1 << Math.min(20, 126 - 2 * m.bits);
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
}
