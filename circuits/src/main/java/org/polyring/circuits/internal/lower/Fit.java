package org.polyring.circuits.internal.lower;

import java.util.function.DoubleUnaryOperator;
import org.polyring.schemes.Range;
import org.polyring.schemes.ckks.Chebyshev;

/**
 * A polynomial for a function on a range. A function is known only by samples, so a feature that is
 * narrower than their distance, about a 20,000th of the range, is missed.
 *
 * @param error bounds its distance from the function
 */
public record Fit(Chebyshev polynomial, double error) {
  private static final int MAX_DEGREE = 4095;
  private static final int MAX_MINIMAX_DEGREE = 255;
  private static final int SAMPLES = 1 << 15;

  /** Between the samples, the error at a kink can be this much larger. */
  private static final double UNSEEN = 1.2;

  /** The shallowest polynomial within an error. */
  public static Fit of(DoubleUnaryOperator f, Range range, double error) {
    double least = Double.POSITIVE_INFINITY;
    for (int degree = 1; degree <= MAX_DEGREE; degree = 2 * degree + 1) {
      Chebyshev p = Chebyshev.approximate(f, range.low(), range.high(), degree);
      double distance = UNSEEN * p.maxError(f);
      if (distance > error && distance < 3 * error && degree <= MAX_MINIMAX_DEGREE) {
        p = Chebyshev.minimax(f, range.low(), range.high(), degree);
        distance = UNSEEN * p.maxError(f);
      }
      if (distance <= error) {
        distance = Math.max(distance, UNSEEN * sampledDistance(p, f, range));
      }
      if (distance <= error) {
        return new Fit(p, distance);
      }
      least = Math.min(least, distance);
    }
    throw new Unmet(
        "the outputs need it within %.3g on %s, but no polynomial up to degree %d comes nearer than %.3g; allow the outputs %.3g times the error, or narrow that range with assume. For a jump or a kink, use greaterThan, relu or abs",
        error, range, MAX_DEGREE, least, 1.1 * least / error);
  }

  private static double sampledDistance(Chebyshev p, DoubleUnaryOperator f, Range range) {
    double largest = 0;
    for (int i = 0; i <= SAMPLES; i++) {
      double x = sample(range, i, SAMPLES);
      largest = Math.max(largest, Math.abs(p.applyAsDouble(x) - f.applyAsDouble(x)));
    }
    return largest;
  }

  private static double sample(Range range, int i, int samples) {
    return i == samples ? range.high() : range.low() + Ranges.width(range) * i / samples;
  }

  /** The values that f takes on a range. It refuses one that is not finite. */
  public static Range image(DoubleUnaryOperator f, Range range) {
    return new Range(-largest(f, -1, range), largest(f, 1, range));
  }

  /** The largest value of a sign times f: on the grid, and then ever nearer around the best point. */
  private static double largest(DoubleUnaryOperator f, int sign, Range range) {
    double largest = Double.NEGATIVE_INFINITY;
    Range window = range;
    for (int samples = SAMPLES, zoom = 0; zoom < 6; samples = 128, zoom++) {
      int best = samples / 2;
      for (int i = 0; i <= samples; i++) {
        double x = sample(window, i, samples), value = f.applyAsDouble(x);
        if (!Double.isFinite(value)) {
          throw new IllegalArgumentException(
              "the function gives %s at %s, which is in the range %s of its argument; narrow that with assume"
                  .formatted(value, x, range));
        }
        if (sign * value >= largest) {
          largest = sign * value;
          best = i;
        }
      }
      window = Ranges.between(
          sample(window, Math.max(0, best - 1), samples),
          sample(window, Math.min(samples, best + 1), samples));
    }
    return largest;
  }

  private double radius() {
    return (polynomial.upper() - polynomial.lower()) / 2;
  }

  /** The error of the argument that keeps the error which it causes within a share. */
  public double tolerance(double share) {
    double degree = polynomial.degree();
    return Math.min(share / (1.2 * polynomial.maxSlope()), radius() / (8 * degree * degree));
  }

  /** By Markov's inequality, so near to the interval the slope is at most this many times its largest. */
  double growth(Uncertainty argument) {
    return Math.cosh(
        Math.min(50, polynomial.degree() * Math.sqrt(2 * argument.bound() / radius())));
  }

  /** The error of the polynomial's value, given that of its argument. */
  Uncertainty carry(Uncertainty argument) {
    double slope = polynomial.maxSlope(), excess = growth(argument) - 1;
    return argument
        .times(slope)
        .plus(argument.shared().times(slope * excess))
        .plus(Uncertainty.ofBias(error));
  }
}
