package org.polyring.ir.internal.lower;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ParseException;
import org.polyring.ir.internal.lower.Routine.Block;
import org.polyring.ir.internal.lower.Routine.Step;
import org.polyring.ir.internal.value.Cells;

/** One run of a routine: its live values, and the buffers that it has borrowed. */
final class Frame {
  final Invocation invocation;
  private final Routine routine;
  private final @Nullable Object[] slots;
  private final @Nullable Object[] buffers;

  Frame(Routine routine, Invocation invocation, @Nullable Object[] buffers) {
    this.routine = routine;
    this.invocation = invocation;
    this.slots = routine.initialSlots.clone();
    this.buffers = buffers;
  }

  Object[] run(Block block, Object[] arguments) {
    invocation.enterBlock();
    for (int i = 0; i < arguments.length; i++) {
      slots[block.parameters.get(i).slot] = arguments[i];
    }
    for (Step step : block.steps) {
      execute(step);
    }
    invocation.leaveBlock();
    share(block.shared);
    return read(block.results);
  }

  private void execute(Step step) {
    Node node = step.node;
    invocation.sawSecrets |= node.secret;
    share(node.shared);
    Object result;
    try {
      result = node.kernel.run(new Call(read(step.inputs), this, step));
    } catch (ParseException located) {
      throw located;
    } catch (IllegalArgumentException e) {
      throw routine.source.error(node.offset, String.valueOf(e.getMessage()));
    }
    if (node.secret && !node.retains && step.buffer == Step.NO_BUFFER) {
      invocation.wipeLater(result);
    }
    slots[step.output] = result;
    for (int slot : step.dead) {
      slots[slot] = null;
    }
  }

  private void share(List<Node> tensors) {
    for (Node tensor : tensors) {
      ((Cells) requireNonNull(slots[tensor.slot])).share();
    }
  }

  /** Returns the polynomial that a step writes into. */
  Object out(Step step) {
    Object buffer = step.buffer == Step.NO_BUFFER ? null : buffers[step.buffer];
    if (buffer == null) {
      buffer = requireNonNull(step.node.space).zero(step.node.ntt);
      if (step.buffer != Step.NO_BUFFER) {
        buffers[step.buffer] = buffer;
      }
    }
    return buffer;
  }

  private Object[] read(int[] indices) {
    var values = new Object[indices.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = requireNonNull(slots[indices[i]]);
    }
    return values;
  }
}
