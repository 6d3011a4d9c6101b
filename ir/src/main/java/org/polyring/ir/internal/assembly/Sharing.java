package org.polyring.ir.internal.assembly;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.RankedTensorType;

/**
 * Where a tensor gains a second reference, so that inserts elsewhere can work in place and a loop
 * fills a tensor in linear time.
 *
 * <p>The result of an insert has one reference. Reading it adds none, and neither does handing it
 * for good to an insert, a loop, a call or a terminator. Before any other step that keeps it, the
 * frame calls {@link Cells#share}, after which inserts copy it.
 */
final class Sharing {
  private final Map<Instruction, List<Instruction>> before = new HashMap<>();
  private final IdentityHashMap<Sequence, List<Instruction>> atEnd = new IdentityHashMap<>();

  private Sharing() {}

  /** What lies outside a body are its constants, which the next call needs again. */
  static Sharing find(Sequence body) {
    var sharing = new Sharing();
    sharing.new Walk(body, constant -> true).run();
    return sharing;
  }

  /** Returns the inputs that gain a second reference at an instruction. */
  List<Instruction> before(Instruction instruction) {
    return before.getOrDefault(instruction, List.of());
  }

  /** Returns the results of a sequence that are tensors with another reference. */
  List<Instruction> atEnd(Sequence sequence) {
    return atEnd.getOrDefault(sequence, List.of());
  }

  private static boolean isTensor(Instruction value) {
    return value.result.type() instanceof RankedTensorType;
  }

  /** Goes backward through one sequence. */
  private final class Walk {
    private final Sequence sequence;

    /** Whether a value from outside the sequence may be needed after it. */
    private final Predicate<Instruction> neededOutside;

    /** The tensors that are used after the place that the walk has reached. */
    private final Set<Instruction> usedLater = new HashSet<>();

    Walk(Sequence sequence, Predicate<Instruction> neededOutside) {
      this.sequence = sequence;
      this.neededOutside = neededOutside;
    }

    /** Returns the tensors from outside that the sequence uses. */
    Set<Instruction> run() {
      atEnd.put(sequence, use(sequence.results()));
      for (int i = sequence.instructions().size() - 1; i >= 0; i--) {
        visit(sequence.instructions().get(i));
      }
      usedLater.removeIf(this::isOwn);
      return usedLater;
    }

    private void visit(Instruction instruction) {
      // Any region but the arm of a branch may run again.
      Predicate<Instruction> neededAfterRegion =
          instruction.memory.branches() ? this::isNeeded : value -> true;
      var usedInside = new ArrayList<Instruction>();
      for (Sequence region : instruction.regions()) {
        usedInside.addAll(new Walk(region, neededAfterRegion).run());
      }
      usedLater.addAll(usedInside);
      List<Instruction> stillNeeded = use(instruction.inputs());
      if (instruction.memory.takesOver()) {
        before.put(instruction, stillNeeded);
      } else if (instruction.memory.retains()) {
        before.put(
            instruction, instruction.inputs().stream().filter(Sharing::isTensor).toList());
      }
    }

    /** Notes a use of each value, and returns the tensors whose last use it is not. */
    private List<Instruction> use(List<Instruction> values) {
      var stillNeeded = new ArrayList<Instruction>();
      for (Instruction value : values) {
        if (isTensor(value)) {
          if (isNeeded(value)) {
            stillNeeded.add(value);
          }
          usedLater.add(value);
        }
      }
      return stillNeeded;
    }

    private boolean isNeeded(Instruction value) {
      return usedLater.contains(value) || (!isOwn(value) && neededOutside.test(value));
    }

    private boolean isOwn(Instruction value) {
      return value.depth() == sequence.depth();
    }
  }
}
