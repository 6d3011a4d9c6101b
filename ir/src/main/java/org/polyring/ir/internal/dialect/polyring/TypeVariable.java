package org.polyring.ir.internal.dialect.polyring;

import org.polyring.ir.internal.model.ValueType;

/** A variable of a {@link Definition}, by its position. */
public record TypeVariable(int index) implements ValueType {
  @Override
  public String toString() {
    return "T" + index;
  }
}
