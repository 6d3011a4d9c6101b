package org.polyring.ir.internal.model;

/** An SSA value: the result of an op, or the argument of a region. It compares by identity. */
public final class Value {
  private final String name;
  private final ValueType type;
  private final int offset;

  private int number;

  public Value(String name, ValueType type, int offset) {
    this.name = name;
    this.type = type;
    this.offset = offset;
  }

  /** Returns its name in the text, such as {@code %key}. */
  public String name() {
    return name;
  }

  public ValueType type() {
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

  public void setNumber(int place) {
    number = place;
  }
}
