package org.polyring.schemes.internal.bootstrap;

import java.util.Arrays;
import org.polyring.schemes.internal.circuit.ChebyshevSeries;
import org.polyring.schemes.internal.circuit.PowerTree;

/**
 * The sine of 2 pi x, for x near an integer, as double angles of a cosine (Han and Ki, "Better
 * bootstrapping for approximate homomorphic encryption", 2020).
 *
 * <p>With u = (x - 1/4) / reach in [-1, 1], the cosine of 2 pi (x - 1/4) / 4 is even in u, and so a
 * series in 2u^2 - 1 of half the degree. Its error is the same near every integer within reach.
 */
record Cosine(double reach, PowerTree<Double> series, int depth) {
  static final int DOUBLE_ANGLES = 2;

  /** Enough for a double's precision at any overflow bound that the sparse secret can need. */
  private static final int MAX_DEGREE = 31;

  /** For x up to a bound in magnitude, leaving out the terms below 2^-bits. */
  static Cosine of(double bound, double bits) {
    double reach = bound + 0.25;
    double[] series = series(reach, bits);
    return new Cosine(reach, ChebyshevSeries.tree(series), PowerTree.depth(series.length - 1));
  }

  static double[] series(double reach, double bits) {
    double frequency = 2 * Math.PI * reach / (1 << DOUBLE_ANGLES);
    double[] series = ChebyshevSeries.interpolate(
        y -> StrictMath.cos(frequency * Math.sqrt((y + 1) / 2)), MAX_DEGREE);
    int degree = MAX_DEGREE;
    while (degree > 1 && Math.abs(series[degree]) < StrictMath.pow(2, -bits)) {
      degree--;
    }
    return Arrays.copyOf(series, degree + 1);
  }
}
