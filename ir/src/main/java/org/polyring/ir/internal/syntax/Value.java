package org.polyring.ir.internal.syntax;

import org.polyring.ir.Type;

/** An SSA value: the result of an op, or the argument of a region. It compares by identity. */
public final class Value {
  private final String name;
  private final Type type;
  private final int offset;

  int number;

  public Value(String name, Type type, int offset) {
    this.name = name;
    this.type = type;
    this.offset = offset;
  }

  /** Returns its name in the text, such as {@code %key}. */
  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  /** Returns its place among the program's named values, from 1. An unnamed result has 0. */
  public int number() {
    return number;
  }

  /** Returns where it is defined. */
  public int offset() {
    return offset;
  }
}
