package org.polyring.circuits.internal.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.polyring.circuits.internal.program.Diagonals;
import org.polyring.circuits.internal.program.Slots;
import org.polyring.schemes.Range;

/** A matrix in the clear, by the entries that are not zero. For one planning, on one thread. */
public final class Matrix {
  /** The part that takes one chunk of the operand to one of the result. */
  record Block(int column, Diagonals diagonals) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never written.
  private record Row(
      int[] columns, double[] entries, double positive, double negative, double norm) {
    static Row of(double[] dense) {
      int[] columns =
          IntStream.range(0, dense.length).filter(j -> dense[j] != 0).toArray();
      double[] entries = Arrays.stream(columns).mapToDouble(j -> dense[j]).toArray();
      return new Row(
          columns,
          entries,
          Arrays.stream(entries).filter(entry -> entry > 0).sum(),
          Arrays.stream(entries).filter(entry -> entry < 0).sum(),
          Math.sqrt(Arrays.stream(entries).map(entry -> entry * entry).sum()));
    }
  }

  private final List<Row> rows;
  private final int columns;

  /** The blocks of each chunk of rows, for the periods that were last asked for. */
  private final Map<Integer, List<Block>> blocks = new HashMap<>();

  private int blockSlots;

  /** Copies the rows. */
  public Matrix(int rowCount, int columns, IntFunction<double[]> row) {
    this.rows = IntStream.range(0, rowCount).mapToObj(i -> Row.of(row.apply(i))).toList();
    this.columns = columns;
  }

  int rowCount() {
    return rows.size();
  }

  /** The range of the product with values in a range. */
  public Range range(Range operand) {
    return rows.stream()
        .map(row -> Ranges.weighted(operand, row.positive, row.negative))
        .reduce(Ranges::hull)
        .orElseThrow();
  }

  /** The largest sum of the entries' sizes in a row. */
  public double gain() {
    return rows.stream().mapToDouble(row -> row.positive - row.negative).max().orElseThrow();
  }

  /** The largest Euclidean norm of a row. */
  double norm() {
    return rows.stream().mapToDouble(Row::norm).max().orElseThrow();
  }

  Numbers rowSums() {
    return Numbers.of(
        rows.stream().mapToDouble(row -> row.positive + row.negative).toArray());
  }

  /** The blocks that are not zero, for a chunk of the rows. */
  List<Block> blocks(int chunk, int slots) {
    int longest = Slots.period(Math.max(rows.size(), columns), slots);
    if (blockSlots != longest) {
      blocks.clear();
      blockSlots = longest;
    }
    return blocks.computeIfAbsent(chunk, key -> cut(chunk, slots));
  }

  private List<Block> cut(int chunk, int slots) {
    int height = Slots.period(rows.size(), slots), width = Slots.period(columns, slots);
    int shorter = Math.min(height, width), longer = Math.max(height, width);
    SortedMap<Integer, double[][]> byColumn = new TreeMap<>();
    for (int i = 0; i < height && chunk * slots + i < rows.size(); i++) {
      Row row = rows.get(chunk * slots + i);
      for (int e = 0; e < row.columns.length; e++) {
        int j = row.columns[e] % slots, step = Math.floorMod(j - i, shorter);
        double[][] diagonals =
            byColumn.computeIfAbsent(row.columns[e] / slots, key -> new double[shorter][]);
        if (diagonals[step] == null) {
          diagonals[step] = new double[longer];
        }
        diagonals[step][height >= width ? i : Math.floorMod(j - step, width)] = row.entries[e];
      }
    }
    List<Block> cut = new ArrayList<>();
    byColumn.forEach((column, all) -> cut.add(new Block(column, present(all, height, width))));
    return cut;
  }

  /** A band lies on both sides of the main diagonal, and takes fewer rotations if its steps do too. */
  private static Diagonals present(double[][] all, int height, int width) {
    boolean dense = Arrays.stream(all).allMatch(diagonal -> diagonal != null);
    List<Integer> steps = new ArrayList<>();
    List<double[]> entries = new ArrayList<>();
    for (int step = 0; step < all.length; step++) {
      double[] diagonal = all[step];
      if (diagonal != null) {
        int back = dense || 2 * step <= all.length ? 0 : all.length;
        steps.add(step - back);
        entries.add(
            height >= width ? diagonal : Slots.of(width, i -> Slots.at(diagonal, i - back)));
      }
    }
    return new Diagonals(height, width, steps, entries);
  }
}
