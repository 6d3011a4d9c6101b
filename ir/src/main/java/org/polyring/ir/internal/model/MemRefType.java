package org.polyring.ir.internal.model;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Mutable memory.
 *
 * @param shape the extent of each axis, with -1 for an unknown one; null if the rank is unknown
 */
public record MemRefType(@Nullable List<Integer> shape, ValueType element) implements ValueType {
  @Override
  public boolean fitsInTensor() {
    return false;
  }

  @Override
  public boolean isEncrypted() {
    return element.isEncrypted();
  }

  @Override
  public List<ValueType> parts() {
    return List.of(element);
  }

  @Override
  public String summary(Function<ValueType, String> part) {
    return "memref<" + (shape == null ? "*x" : Types.prefix(shape)) + part.apply(element) + ">";
  }

  @Override
  public String toString() {
    return summary(ValueType::toString);
  }
}
