package org.polyring.schemes.internal.plain;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Heap;

/** From the ways in which callers give a matrix to its diagonals, for entries of any type. */
public final class Matrices {
  /** Copies the entry in a row and a column to that row of a diagonal. */
  public interface Entry<D> {
    void copy(int row, int column, D diagonal);
  }

  private Matrices() {}

  /** The common length of the rows, of which there are from 1 to {@code slots}, as of columns. */
  public static int columns(int[] rowLengths, int slots) {
    Checks.range("the number of rows", rowLengths.length, 1, slots);
    for (int row = 1; row < rowLengths.length; row++) {
      if (rowLengths[row] != rowLengths[0]) {
        throw new IllegalArgumentException("row %d has %d entries, but row 0 has %d"
            .formatted(row, rowLengths[row], rowLengths[0]));
      }
    }
    return Checks.range("the number of columns", rowLengths[0], 1, slots);
  }

  /** The least power of two that holds a row and a column. */
  public static int period(int rows, int columns) {
    return Integer.highestOneBit(2 * Math.max(rows, columns) - 1);
  }

  /** The plan of any matrix of this shape. */
  public static BabyGiantPlan plan(int rows, int columns, int period) {
    Checks.range("the number of rows", rows, 1, period);
    Checks.range("the number of columns", columns, 1, period);
    return BabyGiantPlan.of(
        IntStream.range(1 - rows, columns)
            .mapToObj(k -> Math.floorMod(k, period))
            .distinct()
            .toList(),
        period);
  }

  /** Every diagonal that a matrix of this shape can have, padded with zeros to the period. */
  public static <D> SortedMap<Integer, D> diagonals(
      int rows, int columns, int period, IntFunction<D> zero, Entry<D> entry) {
    // Encoded, a diagonal takes two words an entry in each of at least two limbs.
    requireRoom(4L * Math.min(period, rows + columns) * period);
    var diagonals = new TreeMap<Integer, D>();
    for (int step = 1 - rows; step < columns; step++) {
      D diagonal = diagonals.computeIfAbsent(Math.floorMod(step, period), k -> zero.apply(period));
      for (int row = Math.max(0, -step); row < Math.min(rows, columns - step); row++) {
        entry.copy(row, row + step, diagonal);
      }
    }
    return diagonals;
  }

  /** The given diagonals by their steps modulo the slots, which must differ. */
  public static <D> SortedMap<Integer, D> diagonals(
      int[] steps, int[] lengths, int slots, IntFunction<D> diagonal) {
    Checks.range("the number of steps", steps.length, 1, slots);
    Checks.range("the number of diagonals", lengths.length, steps.length, steps.length);
    Arrays.stream(lengths).forEach(n -> Checks.powerOfTwo("the length of a diagonal", n, 1, slots));
    var diagonals = new TreeMap<Integer, D>();
    for (int k = 0; k < steps.length; k++) {
      if (diagonals.put(Math.floorMod(steps[k], slots), diagonal.apply(k)) != null) {
        throw new IllegalArgumentException(
            "step %d is given twice, modulo %d; add the two diagonals".formatted(steps[k], slots));
      }
    }
    return diagonals;
  }

  /** Refuses diagonals that the heap cannot hold, before any is made. */
  public static void requireRoom(long words) {
    Heap.requireRoom("the matrix", words * Long.BYTES, "use fewer slots or a periodic matrix");
  }
}
