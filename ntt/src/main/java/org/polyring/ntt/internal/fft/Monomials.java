package org.polyring.ntt.internal.fft;

import java.util.stream.IntStream;

/**
 * The values of every x^k, each as a product of two roots, so that a group of points needs one
 * lookup. A point's exponent e is split into its bits 2 to 4, the <i>fine</i> part, and the
 * <i>coarse</i> rest. The points of a group differ in their fine parts alone. The split is the same
 * for every vector width, and so is the rounding. Immutable.
 */
final class Monomials {
  /** The fine parts, which are as many as the lanes of the widest vector. */
  private static final int FINE = 8;

  private static final int FINE_BITS = 4 * (FINE - 1);

  /** The real and the imaginary part of z^e, for each e below 4n. */
  final double[] powers;

  /** For each k below n, z to k times each fine part, in groups. */
  final double[] fine;

  /** For each group, twice its coarse part. */
  final int[] coarse;

  /** For each group, where its fine parts lie among those of one k. */
  final int[] places;

  /** The exponents are those of the points in order. */
  Monomials(int[] exponents, int lanes) {
    int points = exponents.length;
    Roots roots = new Roots(points);
    powers = new double[8 * points];
    for (int e = 0; e < 4 * points; e++) {
      powers[2 * e] = roots.cos(e);
      powers[2 * e + 1] = roots.sin(e);
    }
    int[] firsts =
        IntStream.range(0, points / lanes).map(g -> exponents[g * lanes]).toArray();
    coarse = IntStream.of(firsts).map(e -> 2 * (e & ~FINE_BITS)).toArray();
    places = IntStream.of(firsts).map(e -> 2 * ((e & FINE_BITS) / 4)).toArray();
    fine = new double[2 * FINE * points];
    for (int part = 0; part < FINE; part++) {
      int lane = part % lanes, inGroup = exponents[lane] - exponents[0];
      assert inGroup < 4 * lanes;
      int e = 4 * (part - lane) + inGroup;
      for (int k = 0; k < points; k++) {
        fine[row(k) + Pass.place(part, lanes)] = roots.cos(k * e);
        fine[row(k) + Pass.place(part, lanes) + lanes] = roots.sin(k * e);
      }
    }
  }

  /** Where the fine parts of x^k begin. They repeat after n. */
  int row(int k) {
    return (2 * FINE * k) & (fine.length - 1);
  }
}
