package org.polyring.ir.internal.assembly;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The step after which each value is dead, and the values that outlive their last use. */
final class Lifetimes {
  /** For each depth, the instruction that the walk is in. There is none at a sequence's end. */
  private final List<@Nullable Instruction> running = new ArrayList<>();

  private final @Nullable Instruction[] lastUser;
  private final List<List<Instruction>> dying;
  private final boolean[] escapes;

  private Lifetimes(Sequence sequence, int size, boolean resultsAreCopied) {
    this.lastUser = new Instruction[size];
    this.dying = new ArrayList<>(Collections.nCopies(size, List.of()));
    this.escapes = new boolean[size];
    running.addAll(Collections.nCopies(sequence.depth(), null));
    walk(sequence, resultsAreCopied);
  }

  /** {@code resultsAreCopied} tells whether the caller copies the polynomials that it gets. */
  static Lifetimes find(Sequence sequence, int size, boolean resultsAreCopied) {
    return new Lifetimes(sequence, size, resultsAreCopied);
  }

  /** Returns the values that nothing reads after an instruction, the latest first. */
  List<Instruction> deadAfter(Instruction instruction) {
    return dying.get(instruction.number);
  }

  /** Tells whether another value, or the caller, may still refer to a value after its last use. */
  boolean escapes(Instruction value) {
    return escapes[value.number];
  }

  private void walk(Sequence sequence, boolean resultsAreCopied) {
    running.add(null);
    for (Instruction instruction : sequence.instructions()) {
      running.set(sequence.depth(), instruction);
      lastUser[instruction.number] = instruction;
      for (Instruction input : instruction.inputs()) {
        use(input, instruction.memory.retains());
      }
      instruction.regions().forEach(region -> walk(region, false));
    }
    running.set(sequence.depth(), null);
    for (Instruction result : sequence.results()) {
      use(result, !resultsAreCopied || result.memory.target() instanceof Target.Other);
    }
    running.remove(sequence.depth());
    noteDeaths(sequence.instructions());
    noteDeaths(sequence.parameters());
  }

  /** A use inside a region lasts as long as the step that holds the region. */
  private void use(Instruction value, boolean kept) {
    escapes[value.number] |= kept;
    lastUser[value.number] = running.get(value.depth());
  }

  private void noteDeaths(List<Instruction> values) {
    for (int i = values.size() - 1; i >= 0; i--) {
      Instruction value = values.get(i);
      Instruction user = lastUser[value.number];
      if (user != null) {
        if (deadAfter(user).isEmpty()) {
          dying.set(user.number, new ArrayList<>(2));
        }
        deadAfter(user).add(value);
      }
    }
  }
}
