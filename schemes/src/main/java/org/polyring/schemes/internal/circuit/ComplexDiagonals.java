package org.polyring.schemes.internal.circuit;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.polyring.CompactPoly;
import org.polyring.Ring;
import org.polyring.encoding.CkksEncoder;
import org.polyring.encoding.Rotations;

/**
 * A complex matrix by its diagonals: entry j of its product with x is the sum, over the steps k, of
 * entry j of diagonal k times entry j + k of x.
 *
 * @param period that of the vectors it acts on, a power of two; steps lie in [0, period)
 */
public record ComplexDiagonals(int period, SortedMap<Integer, Diagonal> diagonals) {
  /** Complex numbers that repeat for ever. The length is a power of two. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never written once shared.
  public record Diagonal(double[] real, double[] imaginary) {
    public static Diagonal zero(int length) {
      return new Diagonal(new double[length], new double[length]);
    }

    public int length() {
      return real.length;
    }

    public double real(int j) {
      return real[j & (real.length - 1)];
    }

    public double imaginary(int j) {
      return imaginary[j & (real.length - 1)];
    }

    public void add(int j, double re, double im) {
      real[j] += re;
      imaginary[j] += im;
    }

    Diagonal rotate(int step) {
      Diagonal rotated = zero(length());
      for (int j = 0; j < length(); j++) {
        rotated.add(j, real(j + step), imaginary(j + step));
      }
      return rotated;
    }
  }

  public ComplexDiagonals {
    diagonals = Collections.unmodifiableSortedMap(diagonals);
  }

  /** The matrix that multiplies entry by entry. */
  public static ComplexDiagonals entrywise(int period, Diagonal factors) {
    return new ComplexDiagonals(period, new TreeMap<>(Map.of(0, factors)));
  }

  /** The matrix that rotates left. */
  public static ComplexDiagonals rotation(int period, int step) {
    var one = new Diagonal(new double[] {1}, new double[1]);
    return new ComplexDiagonals(period, new TreeMap<>(Map.of(Math.floorMod(step, period), one)));
  }

  /** The length of the longest diagonal. */
  public int length() {
    return diagonals.values().stream().mapToInt(Diagonal::length).max().orElse(1);
  }

  /** The product that applies {@code first} and then this, to vectors of first's period. */
  public ComplexDiagonals after(ComplexDiagonals first) {
    int length = Math.max(length(), first.length());
    var product = new TreeMap<Integer, Diagonal>();
    diagonals.forEach((outer, a) -> first.diagonals.forEach((inner, b) -> {
      Diagonal sum = product.computeIfAbsent(
          Math.floorMod(outer + inner, first.period), step -> Diagonal.zero(length));
      for (int j = 0; j < length; j++) {
        sum.add(
            j,
            a.real(j) * b.real(j + outer) - a.imaginary(j) * b.imaginary(j + outer),
            a.real(j) * b.imaginary(j + outer) + a.imaginary(j) * b.real(j + outer));
      }
    }));
    return new ComplexDiagonals(first.period, product);
  }

  /** The conjugate transpose. */
  public ComplexDiagonals adjoint() {
    var adjoint = new TreeMap<Integer, Diagonal>();
    diagonals.forEach((step, diagonal) -> {
      Diagonal moved = diagonal.rotate(-step);
      for (int j = 0; j < moved.length(); j++) {
        moved.imaginary[j] = -moved.imaginary[j];
      }
      adjoint.put(Math.floorMod(-step, period), moved);
    });
    return new ComplexDiagonals(period, adjoint);
  }

  /** The largest sum, over a row, of the entries' magnitudes to a power. */
  public double rowNorm(int power) {
    double[] sums = new double[length()];
    for (Diagonal diagonal : diagonals.values()) {
      for (int j = 0; j < sums.length; j++) {
        sums[j] += Math.pow(Math.hypot(diagonal.real(j), diagonal.imaginary(j)), power);
      }
    }
    return Arrays.stream(sums).max().orElseThrow();
  }

  /** Encodes the diagonals times a scale. One of length n takes 2n words a limb. */
  public DiagonalProduct encode(BabyGiantPlan plan, double scale, Ring extended, int generator) {
    record Subring(CkksEncoder encoder, Ring ring) {}
    var subrings = new HashMap<Integer, Subring>();
    return new DiagonalProduct(plan, (step, giant) -> {
      Diagonal values =
          requireNonNull(diagonals.get(Math.floorMod(step, period))).rotate(-giant);
      Subring small = subrings.computeIfAbsent(
          values.length(),
          n -> new Subring(
              CkksEncoder.of(Rotations.of(2 * n, generator), n),
              Ring.rns(2 * n, extended.limbModuli())));
      return CompactPoly.of(
          extended, small.encoder.encode(values.real, values.imaginary, scale, small.ring));
    });
  }
}
