package org.polyring.circuits.internal.program;

import java.util.List;
import java.util.Set;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksParameters;

/** What makes one ciphertext of others. Immutable. */
public sealed interface Instruction
    permits Instruction.Load, Instruction.Multiply, Instruction.Rotate, Add, Linear, Polynomial {
  /** An instruction with its constants, which keep their encodings. Thread-safe. */
  interface Kernel {
    /** Takes operands of one level and its scale, and writes none of them. */
    CkksCiphertext apply(CkksEvaluator on, List<CkksCiphertext> operands);
  }

  /** The levels that it takes. */
  int depth();

  /** The levels that must be left after it, so that its constants fit the modulus. */
  default int reserve() {
    return 0;
  }

  /** About how long it takes, in key switches. */
  double work();

  /** The memory of its encoded constants, in words for each prime. */
  default long words(int degree) {
    return 0;
  }

  /** The steps that need a rotation key. */
  default Set<Integer> rotations(CkksParameters parameters) {
    return Set.of();
  }

  double[] inTheClear(List<double[]> operands);

  Kernel prepare(Ckks ckks);

  /** A chunk of an input. It is written without operands, and is handed its ciphertext as one. */
  record Load() implements Instruction {
    @Override
    public int depth() {
      return 0;
    }

    @Override
    public double work() {
      return 0;
    }

    @Override
    public double[] inTheClear(List<double[]> operands) {
      return operands.get(0);
    }

    @Override
    public Kernel prepare(Ckks ckks) {
      return (on, operands) -> operands.get(0);
    }
  }

  /** The product of two operands. */
  record Multiply() implements Instruction {
    @Override
    public int depth() {
      return 1;
    }

    @Override
    public double work() {
      return 1.2;
    }

    @Override
    public double[] inTheClear(List<double[]> operands) {
      return Slots.times(operands.get(0), operands.get(1));
    }

    @Override
    public Kernel prepare(Ckks ckks) {
      return (on, operands) -> on.steps()
          .multiplyAndRescale(operands.get(0), operands.get(1), on.steps().newCiphertext());
    }
  }

  /** Slot i takes slot i + step. */
  record Rotate(int step) implements Instruction {
    @Override
    public int depth() {
      return 0;
    }

    @Override
    public double work() {
      return 1;
    }

    @Override
    public Set<Integer> rotations(CkksParameters parameters) {
      return Set.of(step);
    }

    @Override
    public double[] inTheClear(List<double[]> operands) {
      return Slots.rotated(operands.get(0), step);
    }

    @Override
    public Kernel prepare(Ckks ckks) {
      return (on, operands) -> on.rotate(operands.get(0), step);
    }
  }
}
