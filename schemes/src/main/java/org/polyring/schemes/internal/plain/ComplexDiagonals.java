package org.polyring.schemes.internal.plain;

import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;

/**
 * A complex matrix by its diagonals: entry j of its product with x is the sum, over the steps k, of
 * entry j of diagonal k times entry j + k of x.
 *
 * @param period that of the vectors it acts on, a power of two; steps lie in [0, period)
 */
public record ComplexDiagonals(int period, SortedMap<Integer, Complexes> diagonals) {
  public ComplexDiagonals {
    diagonals = Collections.unmodifiableSortedMap(diagonals);
  }

  /** The matrix that multiplies entry by entry. */
  public static ComplexDiagonals entrywise(int period, Complexes factors) {
    return new ComplexDiagonals(period, new TreeMap<>(Map.of(0, factors)));
  }

  /** The matrix that rotates left. */
  public static ComplexDiagonals rotation(int period, int step) {
    return new ComplexDiagonals(
        period, new TreeMap<>(Map.of(Math.floorMod(step, period), Complexes.constant(1))));
  }

  /** The length of the longest diagonal. */
  public int length() {
    return diagonals.values().stream().mapToInt(Complexes::length).max().orElse(1);
  }

  /** The product that applies {@code first} and then this, to vectors of first's period. */
  public ComplexDiagonals after(ComplexDiagonals first) {
    int length = Math.max(length(), first.length());
    var product = new TreeMap<Integer, Complexes>();
    diagonals.forEach((outer, a) -> first.diagonals.forEach((inner, b) -> product
        .computeIfAbsent(Math.floorMod(outer + inner, first.period), k -> Complexes.zero(length))
        .addProduct(a, b, outer)));
    return new ComplexDiagonals(first.period, product);
  }

  /** The conjugate transpose. */
  public ComplexDiagonals adjoint() {
    var adjoint = new TreeMap<Integer, Complexes>();
    diagonals.forEach((step, diagonal) ->
        adjoint.put(Math.floorMod(-step, period), diagonal.rotate(-step).conjugate()));
    return new ComplexDiagonals(period, adjoint);
  }

  /** The largest sum, over a row, of a function of the entries' squared magnitudes. */
  double largestRowSum(DoubleUnaryOperator ofSquare) {
    double[] sums = new double[length()];
    for (Complexes diagonal : diagonals.values()) {
      for (int j = 0; j < sums.length; j++) {
        double real = diagonal.real(j), imaginary = diagonal.imaginary(j);
        sums[j] += ofSquare.applyAsDouble(real * real + imaginary * imaginary);
      }
    }
    return Arrays.stream(sums).max().orElseThrow();
  }
}
