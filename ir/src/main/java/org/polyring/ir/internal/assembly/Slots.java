package org.polyring.ir.internal.assembly;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Slot;

/** Where a frame keeps each value. A region's slots lie just before those of its step. */
final class Slots {
  private final @Nullable Slot[] slots;
  private int count;

  private Slots(List<Instruction> constants, Sequence sequence, int size) {
    slots = new Slot[size];
    constants.forEach(this::append);
    walk(sequence);
  }

  static Slots assign(List<Instruction> constants, Sequence sequence, int size) {
    return new Slots(constants, sequence, size);
  }

  /** Returns how many slots a value takes: the results of a loop or a branch have one each. */
  static int width(Instruction value) {
    return Action.hasResultSlots(value.work.action())
        ? Math.max(1, value.regions().get(0).results().size())
        : 1;
  }

  int count() {
    return count;
  }

  Slot of(Instruction value) {
    return requireNonNull(slots[value.number]);
  }

  List<Slot> of(List<Instruction> values) {
    var found = new ArrayList<Slot>(values.size());
    for (Instruction value : values) {
      found.add(of(value));
    }
    return found;
  }

  private void walk(Sequence sequence) {
    sequence.parameters().forEach(this::append);
    for (Instruction instruction : sequence.instructions()) {
      instruction.regions().forEach(this::walk);
      if (Action.keepsBits(instruction.work.action())) {
        place(instruction, of(instruction.inputs().get(0)).index());
      } else {
        append(instruction);
      }
    }
  }

  private void append(Instruction value) {
    place(value, count);
    count += width(value);
  }

  private void place(Instruction value, int index) {
    Instruction.Result result = value.result;
    slots[value.number] =
        new Slot(index, result.type(), Types.isWord(result.type()), result.ntt(), result.secret());
  }
}
