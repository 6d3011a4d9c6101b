package org.polyring.ir.internal.assembly;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Step;

/**
 * A step that will run, or a parameter, before it has a slot and a buffer. It is immutable, and
 * compares by identity. Each pass keeps what it finds under the instruction's number.
 */
public final class Instruction {
  /**
   * What an instruction gives.
   *
   * @param type null if it has no result, or several
   */
  public record Result(@Nullable ValueType type, boolean ntt, boolean secret) {}

  /**
   * How an instruction treats memory.
   *
   * @param retains whether its result may refer to an input
   * @param takesOver whether it updates each tensor that it keeps, or passes it on once
   * @param branches whether it runs at most one of its regions, once
   * @param target what it writes into, unless it makes its own result
   */
  public record Memory(
      boolean retains,
      boolean takesOver,
      boolean branches,
      @Nullable Target target) {
    /** Returns that of a step that only reads its inputs, and writes into a target. */
    public static Memory writing(Target target) {
      return new Memory(false, false, false, target);
    }
  }

  final int number;
  final Step.Work work;
  final Result result;
  final Memory memory;
  private final int depth;
  private final List<Instruction> inputs;
  private final List<Sequence> regions;

  public Instruction(
      int number,
      int depth,
      Step.Work work,
      Result result,
      List<Instruction> inputs,
      List<Sequence> regions,
      Memory memory) {
    this.number = number;
    this.depth = depth;
    this.work = work;
    this.result = result;
    this.inputs = List.copyOf(inputs);
    this.regions = List.copyOf(regions);
    this.memory = memory;
  }

  /** Returns the depth of its sequence, which tells that from the others that a user lies in. */
  public int depth() {
    return depth;
  }

  public List<Instruction> inputs() {
    return inputs;
  }

  public List<Sequence> regions() {
    return regions;
  }
}
