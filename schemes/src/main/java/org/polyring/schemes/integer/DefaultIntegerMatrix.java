package org.polyring.schemes.integer;

import java.util.Arrays;
import java.util.SortedMap;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.base.ResidueParameters;
import org.polyring.schemes.internal.plain.Matrices;
import org.polyring.schemes.internal.plain.ResidueMatrix;
import org.polyring.schemes.internal.rules.Gain;

final class DefaultIntegerMatrix extends ResidueMatrix implements IntegerMatrix {
  private final IntegerParameters parameters;

  private DefaultIntegerMatrix(
      IntegerParameters parameters,
      int period,
      SortedMap<Integer, long[]> diagonals,
      Gain.Extent extent) {
    super(Checks.ours(parameters, ResidueParameters.class).codec(), period, diagonals, extent);
    this.parameters = parameters;
  }

  static IntegerMatrix dense(IntegerParameters parameters, long[][] rows, boolean periodic) {
    int columns = Matrices.columns(lengths(rows), parameters.rowLength());
    int period = periodic ? Matrices.period(rows.length, columns) : parameters.rowLength();
    Matrices.Entry<long[]> entry = (row, column, diagonal) -> diagonal[row] = rows[row][column];
    return new DefaultIntegerMatrix(
        parameters,
        period,
        Matrices.diagonals(rows.length, columns, period, long[]::new, entry),
        periodic
            ? Gain.Extent.whole(parameters.rowLength(), true)
            : new Gain.Extent(columns, rows.length, false));
  }

  static IntegerMatrix sparse(IntegerParameters parameters, int[] steps, long[][] diagonals) {
    int period = parameters.rowLength();
    return new DefaultIntegerMatrix(
        parameters,
        period,
        Matrices.diagonals(steps, lengths(diagonals), period, k -> diagonals[k].clone()),
        Gain.Extent.whole(period, false));
  }

  private static int[] lengths(long[][] arrays) {
    return Arrays.stream(arrays).mapToInt(array -> array.length).toArray();
  }

  @Override
  public IntegerParameters parameters() {
    return parameters;
  }
}
