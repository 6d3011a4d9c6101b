package org.polyring.ir;

import java.io.Serializable;
import java.util.List;
import org.polyring.ir.internal.model.Fault;

/**
 * A fault in a program, or a note about one. Immutable.
 *
 * @param line its line, from 1
 * @param column its column, from 1
 * @param message what is wrong
 * @param sourceLine the text of that line
 * @param notes other places that explain it, in order
 */
public record Diagnostic(
    int line, int column, String message, String sourceLine, List<Diagnostic> notes)
    implements Serializable {
  /** How much of a long line is shown on each side of the caret. */
  private static final int CONTEXT = 120;

  /** Copies the notes. */
  public Diagnostic {
    notes = List.copyOf(notes);
  }

  static Diagnostic of(Fault fault) {
    return new Diagnostic(
        fault.line(),
        fault.column(),
        fault.message(),
        fault.sourceLine(),
        fault.notes().stream().map(Diagnostic::of).toList());
  }

  /**
   * Returns {@code file:line:column: error: message}, the source line and a caret, and then each
   * note likewise. Every line ends with a newline.
   */
  public String format(String file) {
    var text = new StringBuilder(format(file, "error"));
    notes.forEach(note -> text.append(note.format(file, "note")));
    return text.toString();
  }

  private String format(String file, String severity) {
    int caret = Math.max(0, Math.min(column - 1, sourceLine.length()));
    String before = sourceLine.substring(Math.max(0, caret - CONTEXT), caret);
    String after = sourceLine.substring(caret, Math.min(sourceLine.length(), caret + CONTEXT));
    return "%s:%s:%s: %s: %s\n%s\n%s^\n"
        .formatted(
            file, line, column, severity, message, before + after, before.replaceAll("[^\t]", " "));
  }
}
