package org.polyring.circuits.internal.program;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;

/**
 * A matrix from one period to another, by those of its diagonals that are not zero. It has no more of them
 * than the shorter period. Where that is the rows', each row is spread over the longer period, and a fold
 * gathers it (Juvekar, Vaikuntanathan and Chandrakasan, "Gazelle", 2018).
 *
 * @param rows the period of the result
 * @param columns the period of the operand
 * @param entries for each step, as many as the longer period
 */
public record Diagonals(int rows, int columns, List<Integer> steps, List<double[]> entries) {
  /** How many slots the fold adds up. */
  public int folds() {
    return Math.max(1, columns / rows);
  }

  double work() {
    return 1.5 * Math.sqrt(steps.size())
        + 0.02 * steps.size()
        + Slots.doublings(rows, columns).length;
  }

  /** Twice the words of the entries, since the special primes have them too. */
  long words() {
    return 4L * steps.size() * Math.max(rows, columns);
  }

  Set<Integer> rotations(CkksParameters parameters) {
    // The keys depend on the steps alone.
    double[][] ones = steps.stream().map(step -> new double[] {1}).toArray(double[][]::new);
    return IntStream.concat(
            IntStream.of(CkksMatrix.ofDiagonals(parameters, stepArray(), ones).rotations()),
            IntStream.of(Slots.doublings(rows, columns)))
        .boxed()
        .collect(Collectors.toSet());
  }

  double[] times(double[] x) {
    double[] sum = new double[Math.max(rows, columns)];
    for (int k = 0; k < steps.size(); k++) {
      double[] diagonal = entries.get(k);
      int step = steps.get(k);
      for (int i = 0; i < sum.length; i++) {
        sum[i] += diagonal[i] * Slots.at(x, i + step);
      }
    }
    double[] folded = Slots.folded(sum, rows, columns);
    return Slots.of(rows, i -> folded[i]);
  }

  /** The matrix before the fold, with each row times its weight. */
  CkksMatrix weighted(CkksParameters parameters, double[] weights) {
    double[][] diagonals =
        entries.stream().map(diagonal -> Slots.times(diagonal, weights)).toArray(double[][]::new);
    return CkksMatrix.ofDiagonals(parameters, stepArray(), diagonals);
  }

  private int[] stepArray() {
    return steps.stream().mapToInt(step -> step).toArray();
  }
}
