package org.polyring.ir.internal.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.polyring.ParseException;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.Diagnostic;

/** Collects the diagnostics of one program. */
public final class Faults {
  /** The most faults that are reported for a file of many programs. */
  public static final int MAX_IN_FILE = 1000;

  /** Past this many, more faults tell the reader nothing. */
  private static final int MAX_FAULTS = 100;

  /** A message may quote a type, and a type may quote a polynomial of a million terms. */
  private static final int MAX_MESSAGE = 2000;

  private final Source source;
  private final List<Diagnostic> found = new ArrayList<>();

  /** One copy of each line, however many faults it has and however long it is. */
  private final Map<Integer, String> lines = new HashMap<>();

  public Faults(Source source) {
    this.source = source;
  }

  public List<Diagnostic> found() {
    return List.copyOf(found);
  }

  public boolean isEmpty() {
    return found.isEmpty();
  }

  public boolean isFull() {
    return found.size() >= MAX_FAULTS;
  }

  public void add(ParseException e) {
    found.add(diagnostic(e.line(), e.column(), e.reason(), List.of()));
  }

  public void add(int offset, String message, List<Diagnostic> notes) {
    if (!isFull()) {
      found.add(diagnostic(source.line(offset), source.column(offset), message, notes));
    }
  }

  public Diagnostic note(int offset, String message) {
    return diagnostic(source.line(offset), source.column(offset), message, List.of());
  }

  private Diagnostic diagnostic(int line, int column, String message, List<Diagnostic> notes) {
    String shown =
        message.length() > MAX_MESSAGE ? message.substring(0, MAX_MESSAGE) + "..." : message;
    return new Diagnostic(
        line, column, shown, lines.computeIfAbsent(line, source::lineText), notes);
  }
}
