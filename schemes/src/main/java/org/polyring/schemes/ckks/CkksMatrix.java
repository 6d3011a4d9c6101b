package org.polyring.schemes.ckks;

import java.util.Arrays;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.internal.circuit.BabyGiantPlan;
import org.polyring.schemes.internal.circuit.ComplexDiagonals;
import org.polyring.schemes.internal.circuit.ComplexDiagonals.Diagonal;
import org.polyring.schemes.internal.circuit.DiagonalProduct;
import org.polyring.schemes.internal.circuit.Matrices;

/**
 * A matrix in the clear, for {@link CkksEvaluator#multiply(CkksMatrix, CkksCiphertext)}.
 *
 * <p>It is encoded where it is used, and keeps its last form, so make it once. A diagonal that
 * repeats with period n then takes 2n words a limb, whatever the degree. Immutable and thread-safe.
 */
public final class CkksMatrix {
  private record Encoding(Ring ring, double scale, DiagonalProduct product) {}

  final CkksParameters parameters;
  final int diagonalCount;

  /** By how much a product can enlarge the largest slot, and independent errors. */
  final double gain;

  final double noiseGain;

  private final ComplexDiagonals diagonals;
  private final BabyGiantPlan plan;
  private volatile @Nullable Encoding last;

  private CkksMatrix(CkksParameters parameters, int period, SortedMap<Integer, Diagonal> entries) {
    this.parameters = parameters;
    diagonals = new ComplexDiagonals(period, entries);
    diagonalCount = entries.size();
    gain = diagonals.rowNorm(1);
    noiseGain = Math.sqrt(diagonals.rowNorm(2));
    if (!Double.isFinite(noiseGain)) {
      throw new IllegalArgumentException("an entry of the matrix is NaN, infinite or past 2^511");
    }
    plan = BabyGiantPlan.of(entries.keySet(), period);
  }

  /**
   * The matrix with these rows. It reads as many slots as it has columns, writes as many as it has
   * rows, and leaves zero in the others.
   *
   * <p>It is much smaller and quicker if the parameters have no more slots than it needs. Otherwise
   * see {@link #periodic}.
   */
  public static CkksMatrix of(CkksParameters parameters, double[][] rows) {
    int columns = Matrices.columns(lengths(rows), parameters.slotCount());
    return dense(parameters, rows, columns, parameters.slotCount());
  }

  /**
   * The matrix with these rows, for a vector that repeats over all slots. The period is the least
   * power of two that holds a row and a column, and the product repeats alike. On a vector that
   * does not repeat, the result is not the product.
   */
  public static CkksMatrix periodic(CkksParameters parameters, double[][] rows) {
    int columns = Matrices.columns(lengths(rows), parameters.slotCount());
    return dense(parameters, rows, columns, Matrices.period(rows.length, columns));
  }

  /** The keys for any matrix of this shape from {@link #of}, for one who does not know its entries. */
  public static KeyRequest keyRequest(CkksParameters parameters, int rows, int columns) {
    return KeyRequest.rotations(
        Matrices.plan(rows, columns, parameters.slotCount()).rotations());
  }

  /**
   * The map from x to the sum over k of {@code diagonals[k]} times x rotated left by {@code
   * steps[k]}. A diagonal's length is a power of two; one shorter than the slots repeats.
   */
  public static CkksMatrix ofDiagonals(
      CkksParameters parameters, int[] steps, double[][] diagonals) {
    double[][] zeros =
        Arrays.stream(diagonals).map(real -> new double[real.length]).toArray(double[][]::new);
    return ofDiagonals(parameters, steps, diagonals, zeros);
  }

  /** As {@link #ofDiagonals(CkksParameters, int[], double[][])}, with complex entries. */
  public static CkksMatrix ofDiagonals(
      CkksParameters parameters, int[] steps, double[][] real, double[][] imaginary) {
    if (!Arrays.equals(lengths(real), lengths(imaginary))) {
      throw new IllegalArgumentException("the real and the imaginary parts differ in shape");
    }
    int slots = parameters.slotCount();
    return new CkksMatrix(
        parameters,
        slots,
        Matrices.diagonals(
            steps, lengths(real), slots, k -> new Diagonal(real[k].clone(), imaginary[k].clone())));
  }

  private static CkksMatrix dense(
      CkksParameters parameters, double[][] rows, int columns, int period) {
    return new CkksMatrix(
        parameters,
        period,
        Matrices.diagonals(
            rows.length,
            columns,
            period,
            Diagonal::zero,
            (row, column, diagonal) -> diagonal.add(row, rows[row][column], 0)));
  }

  private static int[] lengths(double[][] arrays) {
    return Arrays.stream(arrays).mapToInt(array -> array.length).toArray();
  }

  /** The rotation keys that a product needs. They depend on the shape, not on the entries. */
  public KeyRequest keyRequest() {
    return KeyRequest.rotations(plan.rotations());
  }

  DiagonalProduct encoded(Ring extended, double scale) {
    Encoding known = last;
    if (known == null || known.scale != scale || !known.ring.equals(extended)) {
      Matrices.requireRoom(2L
          * extended.limbCount()
          * diagonals.diagonals().values().stream().mapToLong(Diagonal::length).sum());
      int generator = parameters.rotations().element(1);
      known = new Encoding(extended, scale, diagonals.encode(plan, scale, extended, generator));
      last = known;
    }
    return known.product;
  }

  @Override
  public String toString() {
    return "CKKS matrix of %d diagonals, with keys for %s"
        .formatted(diagonalCount, plan.keySteps());
  }
}
