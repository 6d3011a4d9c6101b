package org.polyring.schemes.ckks;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.circuit.ChebyshevSeries;
import org.polyring.schemes.internal.circuit.IntervalPolynomial;
import org.polyring.schemes.internal.circuit.PowerTree;
import org.polyring.schemes.internal.circuit.Remez;

/**
 * A real polynomial on an interval, for {@link CkksEvaluator#evaluate}: the sum of c[k] T_k(u),
 * where u goes from -1 to 1 as the argument crosses the interval.
 *
 * <p>Outside its interval a polynomial of high degree grows fast, so an evaluator takes only a ciphertext
 * whose range lies inside.
 *
 * <p>Immutable and thread-safe.
 *
 * <p>Evaluation follows Paterson and Stockmeyer, with one relinearization for each sum of products.
 * Zero coefficients cost nothing, so odd and even functions are quicker.
 */
public final class Chebyshev implements DoubleUnaryOperator {
  private final double lower;
  private final double upper;
  private final double[] series;
  final IntervalPolynomial circuit;

  private Chebyshev(double lower, double upper, double[] series) {
    this.lower = lower;
    this.upper = upper;
    this.series = series;
    this.circuit = new IntervalPolynomial(lower, upper, series);
  }

  /** The polynomial with these 1 to 4096 coefficients, from that of T_0 up. None is halved. */
  public static Chebyshev of(double lower, double upper, double... coefficients) {
    requireShape(lower, upper, coefficients.length - 1);
    return new Chebyshev(lower, upper, finite(coefficients.clone()));
  }

  /** The polynomial with these coefficients of 1, x, x^2 and so on. */
  public static Chebyshev ofPowers(double lower, double upper, double... coefficients) {
    finite(coefficients);
    return approximate(
        x -> {
          double value = 0;
          for (int k = coefficients.length - 1; k >= 0; k--) {
            value = value * x + coefficients[k];
          }
          return value;
        },
        lower,
        upper,
        coefficients.length - 1);
  }

  /**
   * The polynomial that agrees with f at the Chebyshev nodes of the interval. Its error is within
   * a small factor of the least that the degree allows. A degree one below a power of two makes the
   * most of its depth.
   */
  public static Chebyshev approximate(
      DoubleUnaryOperator f, double lower, double upper, int degree) {
    requireShape(lower, upper, degree);
    return pruned(
        lower, upper, ChebyshevSeries.interpolate(onUnitInterval(f, lower, upper), degree));
  }

  /**
   * The polynomial of this degree, up to 511, whose largest distance from f is least. It is found by the
   * exchange algorithm of Remez. For a smooth f it gains about a bit on {@link #approximate}, and near a
   * kink or a root more.
   */
  public static Chebyshev minimax(DoubleUnaryOperator f, double lower, double upper, int degree) {
    requireShape(lower, upper, Checks.range("the degree of a minimax fit", degree, 0, 511));
    return pruned(
        lower, upper, Remez.of(onUnitInterval(f, lower, upper), degree).series());
  }

  private static DoubleUnaryOperator onUnitInterval(
      DoubleUnaryOperator f, double lower, double upper) {
    return u -> {
      double x = Math.max(lower, Math.min(upper, argument(lower, upper, u)));
      double value = f.applyAsDouble(x);
      if (!Double.isFinite(value)) {
        throw new IllegalArgumentException(
            "f(%s) is %s; f must be finite on the interval".formatted(x, value));
      }
      return value;
    };
  }

  /** What is left of a symmetric function's missing terms is rounding, and would cost products. */
  private static Chebyshev pruned(double lower, double upper, double[] series) {
    double negligible = 0x1p-50 * Arrays.stream(finite(series)).map(Math::abs).sum();
    Arrays.setAll(series, k -> Math.abs(series[k]) < negligible ? 0 : series[k]);
    return new Chebyshev(lower, upper, series);
  }

  private static void requireShape(double lower, double upper, int degree) {
    if (!(upper - lower >= Double.MIN_NORMAL && Double.isFinite(upper - lower))) {
      throw new IllegalArgumentException(
          "the interval is [%s, %s]; its ends must be finite and in increasing order"
              .formatted(lower, upper));
    }
    if (degree < 0 || degree > PowerTree.MAX_DEGREE) {
      throw new IllegalArgumentException(
          "the degree is %d; it must be from 0 to %d".formatted(degree, PowerTree.MAX_DEGREE));
    }
  }

  private static double[] finite(double[] coefficients) {
    for (int k = 0; k < coefficients.length; k++) {
      if (!Double.isFinite(coefficients[k])) {
        throw new IllegalArgumentException("coefficient %d is NaN or infinite".formatted(k));
      }
    }
    return coefficients;
  }

  private static double argument(double lower, double upper, double u) {
    return (lower / 2 + upper / 2) + (upper - lower) / 2 * u;
  }

  /** The lower end of the interval. */
  public double lower() {
    return lower;
  }

  /** The upper end of the interval. */
  public double upper() {
    return upper;
  }

  /** The number of coefficients, less one. */
  public int degree() {
    return series.length - 1;
  }

  /** A copy of the coefficients, from that of T_0 up. */
  public double[] coefficients() {
    return series.clone();
  }

  /**
   * The levels that an evaluation takes: the bit length of the degree, and at least 1. An interval
   * wider than 2 takes one more unless the degree is small; to save it, shrink the argument in the
   * step before.
   */
  public int depth() {
    return circuit.depth();
  }

  /** A bound on the absolute slope within the interval, by which an error of the argument grows. */
  public double maxSlope() {
    return circuit.slope();
  }

  /** The value in the clear. */
  @Override
  public double applyAsDouble(double x) {
    return ChebyshevSeries.evaluate(series, (x - circuit.centre()) / circuit.radius());
  }

  /** The largest distance from f, on a grid over the interval that is 16 times finer than the nodes. */
  public double maxError(DoubleUnaryOperator f) {
    return ChebyshevSeries.largest(
        u -> ChebyshevSeries.evaluate(series, u)
            - f.applyAsDouble(Math.max(lower, Math.min(upper, argument(lower, upper, u)))),
        16 * series.length);
  }

  @Override
  public String toString() {
    return circuit.toString();
  }
}
