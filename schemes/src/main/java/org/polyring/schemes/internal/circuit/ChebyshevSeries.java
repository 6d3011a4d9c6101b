package org.polyring.schemes.internal.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Sums of c[k] T_k(u) on [-1, 1], in the clear. */
public final class ChebyshevSeries {
  private ChebyshevSeries() {}

  /** The series of this degree that agrees with f at the roots of the next Chebyshev polynomial. */
  public static double[] interpolate(DoubleUnaryOperator f, int degree) {
    int count = degree + 1;
    // A table over one turn keeps every angle exact, however large the multiple.
    double[] cosines = new double[4 * count];
    Arrays.setAll(cosines, i -> StrictMath.cos(Math.PI * Math.min(i, 4 * count - i) / (2 * count)));
    double[] values = new double[count];
    for (int j = 0; j < count / 2; j++) {
      values[j] = f.applyAsDouble(cosines[2 * j + 1]);
      values[degree - j] = f.applyAsDouble(-cosines[2 * j + 1]);
    }
    if (count % 2 == 1) {
      values[count / 2] = f.applyAsDouble(0);
    }
    double[] series = new double[count];
    for (int k = 0; k < count; k++) {
      for (int j = 0; j < count; j++) {
        series[k] += values[j] * cosines[k * (2 * j + 1) % cosines.length];
      }
      series[k] *= (k == 0 ? 1.0 : 2.0) / count;
    }
    return series;
  }

  /** The value at u, by Clenshaw's recurrence. */
  public static double evaluate(double[] series, double u) {
    double next = 0;
    double afterNext = 0;
    for (int k = series.length - 1; k > 0; k--) {
      double current = series[k] + 2 * u * next - afterNext;
      afterNext = next;
      next = current;
    }
    return series[0] + u * next - afterNext;
  }

  /** The series of the derivative, at the same length. */
  public static double[] derivative(double[] series) {
    double[] slope = new double[series.length + 1];
    for (int k = series.length - 1; k > 0; k--) {
      slope[k - 1] = slope[k + 1] + 2 * k * series[k];
    }
    slope[0] /= 2;
    return Arrays.copyOf(slope, series.length);
  }

  /** A bound on the magnitude of a series, which is at most a two-hundredth too large. */
  public static double bound(double[] series) {
    // Between samples this much finer than its degree, a polynomial cannot grow by more.
    int fineness = 16;
    double sampled = largest(u -> evaluate(series, u), fineness * series.length);
    double terms = Arrays.stream(series).map(Math::abs).sum();
    return Math.min(terms * (1 - 0x1p-46), sampled / Math.cos(Math.PI / 2 / fineness));
  }

  /** The largest magnitude of f at the extrema of a Chebyshev polynomial of this degree. */
  public static double largest(DoubleUnaryOperator f, int degree) {
    double largest = 0;
    for (int j = 0; j <= degree; j++) {
      largest = Math.max(largest, Math.abs(f.applyAsDouble(Math.cos(Math.PI * j / degree))));
    }
    return largest;
  }

  /** The tree that evaluates a series at the least depth. */
  public static PowerTree<Double> tree(double[] series) {
    return PowerTree.of(
        Arrays.stream(series).boxed().toList(), c -> c == 0, ChebyshevSeries::divide);
  }

  /** By T_(k+j) = 2 T_k T_j - T_(k-j). */
  private static List<Double> divide(List<Double> series, int k) {
    var divided = new ArrayList<>(series);
    for (int j = 1; k + j < series.size(); j++) {
      divided.set(k + j, 2 * series.get(k + j));
      divided.set(k - j, series.get(k - j) - series.get(k + j));
    }
    return divided;
  }
}
