package org.polyring.ir.internal.assembly;

import org.polyring.ir.internal.run.Step;

/**
 * All that one function runs.
 *
 * @param prologue it runs once, while compiling, and its results are the constants of the body
 * @param size every instruction's number is below it
 */
public record Schedule(Sequence prologue, Sequence body, int size) {
  /** Returns the number of transforms that the constants take. */
  public long constantTransforms() {
    return prologue.instructions().stream()
        .map(instruction -> instruction.work.name())
        .filter(name -> name.equals(Step.FORWARD) || name.equals(Step.INVERSE))
        .count();
  }
}
