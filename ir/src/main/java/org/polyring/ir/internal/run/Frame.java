package org.polyring.ir.internal.run;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.ParseException;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.value.Memory;

/** One run of a routine: its live values, and the buffers that it has borrowed. */
final class Frame {
  /** A loop's inputs start with its lower bound, its upper bound and its step. */
  private static final int BOUNDS = 3;

  final Invocation invocation;
  private final Routine routine;
  private final @Nullable Object[] objects;
  private final long[] words;
  private final @Nullable Object[] buffers;

  /**
   * The loops that are running. In them, steps that only hand a tensor on keep their slots until the
   * loop ends: the next turn mostly finds it there, and is spared the collector's write barriers.
   */
  private int loops;

  Frame(Routine routine, Invocation invocation, @Nullable Object[] buffers) {
    this.routine = routine;
    this.invocation = invocation;
    this.objects = routine.initialObjects.clone();
    this.words = routine.initialWords.clone();
    this.buffers = buffers;
  }

  Object[] run(Block block, Object[] arguments) {
    for (int i = 0; i < arguments.length; i++) {
      write(block.parameters[i], arguments[i], objects, words);
    }
    run(block);
    return read(block.results);
  }

  private void run(Block block) {
    invocation.enterBlock();
    for (Step step : block.active) {
      try {
        WordKernel kernel = step.onWords;
        if (kernel != null) {
          long result =
              WordKernel.call(kernel, words[step.first], words[step.second], words[step.third]);
          words[step.out] = result << step.unusedBits >> step.unusedBits;
        } else {
          execute(step);
        }
      } catch (ParseException located) {
        throw located;
      } catch (IllegalArgumentException e) {
        throw routine.source.error(step.work.offset(), String.valueOf(e.getMessage()));
      }
    }
    invocation.leaveBlock();
    share(block.shared);
  }

  private void execute(Step step) {
    share(step.shared);
    Action action = step.action;
    if (action instanceof Action.Access access) {
      access(step, access);
    } else if (action instanceof Action.Result result) {
      move(step.first + result.position(), step.out, step.output.word());
    } else if (action instanceof Action.Branch) {
      int arm = words[step.first] == 0 ? 1 : 0;
      if (arm < step.regions.length) {
        yieldFrom(step.regions[arm], step.out);
      }
    } else if (action instanceof Action.Loop) {
      loop(step);
    } else {
      runKernel(step);
    }
    if (loops == 0 || action instanceof Action.General) {
      for (int slot : step.dead) {
        objects[slot] = null;
      }
    }
  }

  private void runKernel(Step step) {
    invocation.sawSecrets |= step.output.secret();
    Object result = step.work.kernel().run(new Call(read(step.inputs), this, step));
    write(step.output, result, objects, words);
    if (step.output.secret() && !step.retains && step.buffer == Step.NO_BUFFER) {
      invocation.wipeLater(result);
    }
  }

  private void access(Step step, Action.Access access) {
    int firstIndex = access.writes ? 2 : 1;
    int position = 0;
    for (int axis = 0; axis < access.shape.length; axis++) {
      long index = words[step.inputs[firstIndex + axis].index()];
      if (index < 0 || index >= access.shape[axis]) {
        runKernel(step);
        return;
      }
      position = position * access.shape[axis] + (int) index;
    }
    Object container = requireNonNull(objects[access.writes ? step.second : step.first]);
    if (container instanceof Memory view && !view.isRowMajor()) {
      runKernel(step);
      return;
    }
    Cells cells = container instanceof Memory memory ? memory.cells() : (Cells) container;
    if (!access.writes) {
      words[step.out] = cells.words(0)[position];
      return;
    }
    if (container instanceof Cells) {
      cells = cells.forUpdate();
      keep(cells, step.out);
      if (step.output.secret()) {
        invocation.wipeLater(cells);
      }
    }
    cells.words(0)[position] = words[step.first];
  }

  private void loop(Step step) {
    long end = words[step.second];
    long stride = words[step.third];
    if (stride <= 0) {
      throw new IllegalArgumentException("the step of a loop must be positive");
    }
    Block body = step.regions[0];
    for (int i = BOUNDS; i < step.inputs.length; i++) {
      move(step.inputs[i].index(), step.out + i - BOUNDS, step.inputs[i].word());
    }
    long counter = words[step.first];
    loops++;
    while (counter < end) {
      words[body.parameters[0].index()] = counter;
      for (int i = 1; i < body.parameters.length; i++) {
        move(step.out + i - 1, body.parameters[i].index(), body.parameters[i].word());
      }
      yieldFrom(body, step.out);
      // The distance to the end cannot overflow as an unsigned number, while the sum could.
      counter = Long.compareUnsigned(end - counter, stride) > 0 ? counter + stride : end;
    }
    loops--;
    // A region's slots lie just before those of its step.
    Arrays.fill(objects, body.parameters[0].index(), step.out, null);
  }

  private void yieldFrom(Block region, int firstResult) {
    run(region);
    for (int i = 0; i < region.results.length; i++) {
      move(region.results[i].index(), firstResult + i, region.results[i].word());
    }
  }

  private void move(int from, int to, boolean word) {
    if (word) {
      words[to] = words[from];
    } else {
      keep(objects[from], to);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void keep(@Nullable Object value, int slot) {
    if (objects[slot] != value) {
      objects[slot] = value;
    }
  }

  private void share(Slot[] tensors) {
    for (Slot tensor : tensors) {
      ((Cells) requireNonNull(objects[tensor.index()])).share();
    }
  }

  /** Returns the polynomial that a step writes into. */
  Object out(Step step, Supplier<Object> fresh) {
    Object buffer = step.buffer == Step.NO_BUFFER ? null : buffers[step.buffer];
    if (buffer == null) {
      buffer = fresh.get();
      if (step.buffer != Step.NO_BUFFER) {
        buffers[step.buffer] = buffer;
      }
    }
    return buffer;
  }

  private Object[] read(Slot[] slots) {
    var values = new Object[slots.length];
    for (int i = 0; i < values.length; i++) {
      Slot slot = slots[i];
      values[i] = slot.word() ? box(slot) : requireNonNull(objects[slot.index()]);
    }
    return values;
  }

  private Cells box(Slot slot) {
    Cells boxed = Cells.ofWords(requireNonNull(slot.type()), new long[] {words[slot.index()]});
    if (slot.secret()) {
      invocation.wipeLater(boxed);
    }
    return boxed;
  }

  static void write(Slot slot, Object value, @Nullable Object[] objects, long[] words) {
    if (slot.word()) {
      words[slot.index()] = ((Cells) value).words(0)[0];
    } else {
      objects[slot.index()] = value;
    }
  }

  void wipeRegisters() {
    Arrays.fill(words, 0);
  }
}
