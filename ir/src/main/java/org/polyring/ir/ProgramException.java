package org.polyring.ir;

import java.util.List;
import org.polyring.ir.internal.model.Faults;

/** A program failed to parse, verify, compile or run. The message tells of the first fault. */
public final class ProgramException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** The faults, in the order of their discovery. */
  private final Diagnostic[] diagnostics;

  ProgramException(Faults faults) {
    this(faults.found().stream().map(Diagnostic::of).toList());
  }

  private ProgramException(List<Diagnostic> diagnostics) {
    super("%s (line %s, column %s)"
        .formatted(
            diagnostics.get(0).message(),
            diagnostics.get(0).line(),
            diagnostics.get(0).column()));
    this.diagnostics = diagnostics.toArray(Diagnostic[]::new);
  }

  /** Returns every fault that was found; there is at least one. */
  public List<Diagnostic> diagnostics() {
    return List.of(diagnostics);
  }
}
