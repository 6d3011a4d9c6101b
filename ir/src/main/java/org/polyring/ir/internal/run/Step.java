package org.polyring.ir.internal.run;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One step of a routine: what it does, on which slots, and what that means for memory. */
public final class Step {
  public static final int NO_BUFFER = -1;

  /** The names of the steps that the choice of forms inserts. */
  public static final String FORWARD = "ntt";

  public static final String INVERSE = "intt";

  static final Slot[] NO_SLOTS = {};
  private static final Block[] NO_BLOCKS = {};

  /**
   * What a step does.
   *
   * @param offset where its op stands in the text
   * @param detail what tells it from other steps of its name
   */
  public record Work(String name, Object detail, int offset, Kernel kernel, Action action) {}

  /**
   * What a step means for memory.
   *
   * @param retains whether its result may refer to an input
   * @param shared the tensors that gain a second reference before it
   * @param dead the slots that nothing reads after it
   * @param buffer the number of the buffer that it writes into, or {@link #NO_BUFFER}
   * @param fresh makes the polynomial that it writes into, if it writes into one
   */
  public record Storage(
      boolean retains,
      List<Slot> shared,
      List<Integer> dead,
      int buffer,
      @Nullable Supplier<Object> fresh) {}

  final Work work;
  final Action action;
  final Slot output;
  final Slot[] inputs;
  final Block[] regions;
  final boolean retains;
  final Slot[] shared;
  final int[] dead;
  final int buffer;
  final @Nullable Supplier<Object> fresh;

  // The indices of the output and of the first inputs, which a step on registers reads at once.
  final int out;
  final int first;
  final int second;
  final int third;

  // Likewise, what an action on words holds.
  final @Nullable WordKernel onWords;
  final int unusedBits;

  public Step(Work work, Slot output, List<Slot> inputs, List<Block> regions, Storage storage) {
    this.work = work;
    this.action = work.action();
    this.output = output;
    this.inputs = inputs.toArray(NO_SLOTS);
    this.regions = regions.toArray(NO_BLOCKS);
    this.retains = storage.retains();
    this.shared = storage.shared().toArray(NO_SLOTS);
    this.dead = new int[storage.dead().size()];
    Arrays.setAll(dead, storage.dead()::get);
    this.buffer = storage.buffer();
    this.fresh = storage.fresh();
    this.out = output.index();
    this.first = inputs.isEmpty() ? out : inputs.get(0).index();
    this.second = inputs.size() < 2 ? first : inputs.get(1).index();
    this.third = inputs.size() < 3 ? first : inputs.get(2).index();
    this.onWords = action instanceof Action.Word word ? word.kernel() : null;
    this.unusedBits = action instanceof Action.Word word ? word.unusedBits() : 0;
  }
}
