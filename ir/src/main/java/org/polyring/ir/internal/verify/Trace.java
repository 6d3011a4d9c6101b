package org.polyring.ir.internal.verify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Fault;
import org.polyring.ir.internal.model.Faults;
import org.polyring.ir.internal.model.Value;

/** How a value came to be secret, back to a declaration. */
final class Trace {
  /** Of a longer way, only so many steps are shown at each end. */
  private static final int SHOWN = 8;

  final Value value;
  final @Nullable Trace cause;

  Trace(Value value, @Nullable Trace cause) {
    this.value = value;
    this.cause = cause;
  }

  /** Returns one note for each step, starting at the declaration. */
  List<Fault> notes(Faults faults) {
    var steps = new ArrayList<Trace>();
    for (Trace step = this; step != null; step = step.cause) {
      steps.add(step);
    }
    Collections.reverse(steps);
    if (steps.size() > 2 * SHOWN) {
      steps.subList(SHOWN, steps.size() - SHOWN).clear();
    }
    return steps.stream()
        .map(step -> faults.note(step.value.offset(), step.describe()))
        .toList();
  }

  private String describe() {
    return cause == null
        ? value.name() + " is declared secret"
        : value.name() + " is secret because " + cause.value.name() + " is";
  }
}
