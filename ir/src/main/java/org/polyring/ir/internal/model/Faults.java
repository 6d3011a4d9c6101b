package org.polyring.ir.internal.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.polyring.ParseException;
import org.polyring.internal.syntax.Source;

/** Collects the faults of one program. */
public final class Faults {
  /** The most faults that are reported for a file of many programs. */
  public static final int MAX_IN_FILE = 1000;

  /** Past this many, more faults tell the reader nothing. */
  private static final int MAX_FAULTS = 100;

  private final Source source;
  private final List<Fault> found = new ArrayList<>();

  /** One copy of each line, however many faults it has and however long it is. */
  private final Map<Integer, String> lines = new HashMap<>();

  public Faults(Source source) {
    this.source = source;
  }

  public List<Fault> found() {
    return List.copyOf(found);
  }

  public boolean isEmpty() {
    return found.isEmpty();
  }

  public boolean isFull() {
    return found.size() >= MAX_FAULTS;
  }

  public void add(ParseException e) {
    found.add(fault(e.line(), e.column(), e.reason(), List.of()));
  }

  public void add(int offset, String message, List<Fault> notes) {
    if (!isFull()) {
      found.add(fault(source.line(offset), source.column(offset), message, notes));
    }
  }

  public Fault note(int offset, String message) {
    return fault(source.line(offset), source.column(offset), message, List.of());
  }

  private Fault fault(int line, int column, String message, List<Fault> notes) {
    return new Fault(
        line,
        column,
        Messages.bounded(message),
        lines.computeIfAbsent(line, source::lineText),
        notes);
  }
}
