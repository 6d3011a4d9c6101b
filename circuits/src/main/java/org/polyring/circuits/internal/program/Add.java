package org.polyring.circuits.internal.program;

import java.util.List;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksSteps;

/** A whole multiple of each operand, plus a constant. It takes no level. */
public record Add(List<Long> multiples, Constant constant) implements Instruction {
  @Override
  public int depth() {
    return 0;
  }

  @Override
  public int reserve() {
    return constant.reserve();
  }

  @Override
  public double work() {
    return 0.05 * multiples.size();
  }

  @Override
  public long words(int degree) {
    return constant.words(degree);
  }

  @Override
  public double[] inTheClear(List<double[]> operands) {
    double[] sum = constant.period();
    for (int i = 0; i < operands.size(); i++) {
      double[] multiple = {multiples.get(i).doubleValue()};
      sum = Slots.plus(sum, Slots.times(multiple, operands.get(i)));
    }
    return sum;
  }

  @Override
  public Kernel prepare(Ckks ckks) {
    var term = constant.asTerm(ckks);
    return (on, operands) -> {
      CkksSteps steps = on.steps();
      CkksCiphertext sum = steps.newCiphertext(), next = steps.newCiphertext();
      steps.multiply(operands.get(0), multiples.get(0), sum);
      for (int i = 1; i < operands.size(); i++) {
        steps.add(sum, steps.multiply(operands.get(i), multiples.get(i), next), sum);
      }
      term.accept(steps, sum);
      return sum;
    };
  }
}
