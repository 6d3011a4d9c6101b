package org.polyring.ir.internal.model;

import java.util.List;

/**
 * A region of at most one block.
 *
 * @param size the number of ops in it, those of nested regions included
 */
public record Region(List<Value> arguments, List<Op> ops, int size) {
  public static final Region EMPTY = new Region(List.of(), List.of(), 0);

  public boolean isEmpty() {
    return arguments.isEmpty() && ops.isEmpty();
  }

  public List<ValueType> argumentTypes() {
    return arguments.stream().map(Value::type).toList();
  }

  /** Returns the last op, which in a verified region is its terminator. */
  public Op last() {
    return ops.get(ops.size() - 1);
  }
}
