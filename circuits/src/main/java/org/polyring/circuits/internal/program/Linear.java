package org.polyring.circuits.internal.program;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.ckks.CkksSteps;

/**
 * Any linear map of the operands, plus a constant, in one level.
 *
 * @param width how many neighbouring slots of the summands without a matrix are added up
 */
public record Linear(List<Summand> summands, int width, Constant constant) implements Instruction {
  /** Weights times an operand, or times a matrix times it. */
  public record Summand(Constant weights, @Nullable Diagonals matrix) {
    private Constant.Factor prepare(Ckks ckks) {
      if (matrix == null) {
        return weights.asFactor(ckks);
      }
      CkksMatrix weighted = matrix.weighted(ckks.parameters(), weights.period());
      int[] folds = Slots.doublings(matrix.rows(), matrix.columns());
      return (steps, x, scale) ->
          fold(steps, steps.multiply(weighted, x, scale, steps.newCiphertext()), folds);
    }
  }

  @Override
  public int depth() {
    return 1;
  }

  @Override
  public int reserve() {
    return constant.reserve();
  }

  @Override
  public double work() {
    return 0.3
        + Slots.doublings(1, width).length
        + summands.stream()
            .mapToDouble(s -> s.matrix == null ? 0.05 : s.matrix.work())
            .sum();
  }

  @Override
  public long words(int degree) {
    return constant.words(degree)
        + summands.stream()
            .mapToLong(s -> s.matrix == null ? s.weights.words(degree) : s.matrix.words())
            .sum();
  }

  @Override
  public Set<Integer> rotations(CkksParameters parameters) {
    Set<Integer> steps = new HashSet<>();
    IntStream.of(Slots.doublings(1, width)).forEach(steps::add);
    for (Summand summand : summands) {
      if (summand.matrix != null) {
        steps.addAll(summand.matrix.rotations(parameters));
      }
    }
    return steps;
  }

  @Override
  public double[] inTheClear(List<double[]> operands) {
    double[] plain = {0}, rest = constant.period();
    for (int i = 0; i < summands.size(); i++) {
      Diagonals matrix = summands.get(i).matrix;
      double[] weights = summands.get(i).weights.period();
      if (matrix == null) {
        plain = Slots.plus(plain, Slots.times(weights, operands.get(i)));
      } else {
        rest = Slots.plus(rest, Slots.times(weights, matrix.times(operands.get(i))));
      }
    }
    return Slots.plus(Slots.folded(plain, 1, width), rest);
  }

  @Override
  public Kernel prepare(Ckks ckks) {
    CkksParameters parameters = ckks.parameters();
    List<Constant.Factor> factors = summands.stream().map(s -> s.prepare(ckks)).toList();
    var term = constant.asTerm(ckks);
    return (on, operands) -> {
      CkksSteps steps = on.steps();
      int level = operands.get(0).level();
      double scale =
          parameters.scale(level - 1) * (double) parameters.prime(level) / parameters.scale(level);
      List<CkksCiphertext> plain = new ArrayList<>(), rescaled = new ArrayList<>();
      for (int i = 0; i < summands.size(); i++) {
        CkksCiphertext product = factors.get(i).times(steps, operands.get(i), scale);
        accumulate(steps, summands.get(i).matrix == null ? plain : rescaled, product);
      }
      // Before the rescale, the rotations add no noise to speak of.
      for (CkksCiphertext sum : plain) {
        accumulate(
            steps, rescaled, steps.rescale(fold(steps, sum, Slots.doublings(1, width)), sum));
      }
      term.accept(steps, rescaled.get(0));
      return rescaled.get(0);
    };
  }

  /** Adds x to a sum, which is empty or holds one ciphertext. */
  private static void accumulate(CkksSteps steps, List<CkksCiphertext> sum, CkksCiphertext x) {
    if (sum.isEmpty()) {
      sum.add(x);
    } else {
      steps.add(sum.get(0), x, sum.get(0));
    }
  }

  private static CkksCiphertext fold(CkksSteps steps, CkksCiphertext x, int[] rotations) {
    CkksCiphertext rotated = steps.newCiphertext();
    for (int step : rotations) {
      steps.add(x, steps.rotate(x, step, rotated), x);
    }
    return x;
  }
}
