package org.polyring.schemes.ckks;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.function.IntFunction;
import org.polyring.schemes.internal.plain.BabyGiantPlan;
import org.polyring.schemes.internal.plain.ComplexDiagonals;
import org.polyring.schemes.internal.plain.ComplexMatrix;
import org.polyring.schemes.internal.plain.Complexes;
import org.polyring.schemes.internal.plain.Matrices;
import org.polyring.schemes.internal.rules.Gain;

final class DefaultCkksMatrix extends ComplexMatrix implements CkksMatrix {
  private final CkksParameters parameters;

  private DefaultCkksMatrix(
      CkksParameters parameters,
      int period,
      SortedMap<Integer, Complexes> diagonals,
      Gain.Extent extent) {
    super(
        new ComplexDiagonals(period, diagonals),
        BabyGiantPlan.of(diagonals.keySet(), period),
        extent);
    this.parameters = parameters;
  }

  static CkksMatrix dense(CkksParameters parameters, double[][] rows, boolean periodic) {
    int columns = Matrices.columns(lengths(rows), parameters.slotCount());
    int period = periodic ? Matrices.period(rows.length, columns) : parameters.slotCount();
    Matrices.Entry<Complexes> entry =
        (row, column, diagonal) -> diagonal.add(row, rows[row][column], 0);
    return new DefaultCkksMatrix(
        parameters,
        period,
        Matrices.diagonals(rows.length, columns, period, Complexes::zero, entry),
        periodic
            ? Gain.Extent.whole(parameters.slotCount(), true)
            : new Gain.Extent(columns, rows.length, false));
  }

  static CkksMatrix sparse(
      CkksParameters parameters, int[] steps, double[][] real, double[][] imaginary) {
    if (!Arrays.equals(lengths(real), lengths(imaginary))) {
      throw new IllegalArgumentException("the real and the imaginary parts differ in shape");
    }
    int slots = parameters.slotCount();
    IntFunction<Complexes> diagonal = k -> {
      // Under the generator 3, a complex constant has no smaller ring than that of two slots.
      boolean doubled = parameters.rotations().element(1) == 3 && real[k].length == 1;
      return new Complexes(real[k], imaginary[k]).plus(Complexes.zero(doubled ? 2 : 1));
    };
    return new DefaultCkksMatrix(
        parameters,
        slots,
        Matrices.diagonals(steps, lengths(real), slots, diagonal),
        Gain.Extent.whole(slots, false));
  }

  private static int[] lengths(double[][] arrays) {
    return Arrays.stream(arrays).mapToInt(array -> array.length).toArray();
  }

  @Override
  protected int generator() {
    return parameters.rotations().element(1);
  }

  @Override
  public int[] rotations() {
    return plan.rotations();
  }

  @Override
  public CkksParameters parameters() {
    return parameters;
  }
}
