package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.Reducer.fold;
import static org.polyring.ntt.internal.Reducer.lift;
import static org.polyring.ntt.internal.Reducer.shoup;
import static org.polyring.ntt.internal.elementwise.ScalarSums.TERMS;

import java.util.Arrays;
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

  static void innerProduct(
      Reducer m, long[][] a, long[][] b, int count, long[] out, int from, int to) {
    int i = 0;
    for (; m.bits <= ScalarSums.MAX_BITS && i + TERMS <= count; i += TERMS) {
      ScalarSums.products(m, a, b, i, out, from, to);
    }
    if (i == 0) {
      Arrays.fill(out, from, to, 0);
    }
    for (; i < count; i++) {
      multiplyAdd(m, a[i], b[i], out, 1, out, from, to);
    }
  }

  /** See {@link Combination}. */
  static void combine(
      Reducer m, long[][] rows, long[] weights, long constant, long[] out, int from, int to) {
    int i = 0;
    for (; m.bits <= ScalarSums.MAX_BITS && i + TERMS <= weights.length; i += TERMS) {
      ScalarSums.multiples(m, rows, weights, i, out, from, to);
    }
    for (; i < weights.length; i++) {
      run(i == 0 ? Op.SCALE : Op.SCALE_ADD, m, rows[i], out, out, weights[i], out, from, to);
    }
    addConstant(m.q, out, constant, out, from, to);
  }
}
