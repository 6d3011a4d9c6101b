package org.polyring;

/** Text was refused at a known place. The message is the reason, followed by that place. */
public final class ParseException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** What is wrong. */
  private final String reason;

  /** The line, from 1. */
  private final int line;

  /** The column, from 1. */
  private final int column;

  /** Reports {@code reason} at a line and a column, both counted from 1. */
  public ParseException(String reason, int line, int column) {
    super(reason + " (line " + line + ", column " + column + ")");
    this.reason = reason;
    this.line = line;
    this.column = column;
  }

  /** Returns what is wrong, without the place. */
  public String reason() {
    return reason;
  }

  /** Returns the line of the fault, counted from 1. */
  public int line() {
    return line;
  }

  /** Returns the column of the fault, counted in chars from 1. */
  public int column() {
    return column;
  }
}
