package org.polyring.ir.internal.model;

import java.util.List;
import java.util.function.Function;

/**
 * The type of a value. Any dialect may add kinds. They are immutable, compare by value and print as
 * MLIR.
 */
public interface ValueType {
  /** Returns the bytes that one value counts for, toward the limit on a tensor. */
  default long bytes() {
    return Long.BYTES;
  }

  /** Tells whether a tensor may hold values of this type. */
  default boolean fitsInTensor() {
    return true;
  }

  /** Tells whether showing a value reveals nothing, whatever went into it. */
  default boolean isEncrypted() {
    return false;
  }

  /** Returns the types that this one is built on. */
  default List<ValueType> parts() {
    return List.of();
  }

  /** Checks the symbols that the type names, as seen from an op. */
  default void verifySymbols(Op user) {}

  /** Returns a short spelling for people, given the way to spell its parts. */
  default String summary(Function<ValueType, String> part) {
    return toString();
  }
}
