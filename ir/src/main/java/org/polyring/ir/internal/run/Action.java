package org.polyring.ir.internal.run;

import java.util.List;

/**
 * How a frame carries a step out. All but {@link General} work on registers and allocate nothing,
 * which is what makes a loop over single numbers fast.
 */
public sealed interface Action {
  Action GENERAL = new General();

  /** Runs the step's {@link Kernel}. */
  record General() implements Action {}

  /** Computes a word, and sign-extends it over its unused bits. */
  record Word(WordKernel kernel, int unusedBits) implements Action {}

  /**
   * Reads or writes a word in a tensor or a memref. The inputs are the word if it is written, the
   * container, and the indices. For a view the kernel runs, and also for an index out of
   * bounds, which it refuses.
   */
  final class Access implements Action {
    final int[] shape;
    final boolean writes;

    public Access(List<Integer> shape, boolean writes) {
      this.shape = shape.stream().mapToInt(Integer::intValue).toArray();
      this.writes = writes;
    }
  }

  /**
   * Counts from the first input to the second in steps of the third, and carries the rest through
   * its region. Its results lie in consecutive slots.
   */
  record Loop() implements Action {}

  /** Runs the first region if the input is true, and else the second. Results lie as a loop's. */
  record Branch() implements Action {}

  /** Takes one result of a loop or a branch. */
  record Result(int position) implements Action {}

  /** Whether each of the step's results has a slot of its own. */
  static boolean hasResultSlots(Action action) {
    return action instanceof Loop || action instanceof Branch;
  }

  /** Whether the result is the first operand's word, bit for bit, so that nothing need run. */
  static boolean keepsBits(Action action) {
    return action instanceof Word word
        && word.kernel() == WordKernel.Basic.IDENTITY
        && word.unusedBits() == 0;
  }
}
