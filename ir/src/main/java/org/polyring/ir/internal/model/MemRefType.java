package org.polyring.ir.internal.model;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Mutable memory.
 *
 * @param shape the extent of each axis, with -1 for an unknown one; null if the rank is unknown
 * @param layout null for the default one
 */
public record MemRefType(
    @Nullable List<Integer> shape,
    ValueType element,
    @Nullable Strided layout) implements ShapedType {
  public MemRefType(@Nullable List<Integer> shape, ValueType element) {
    this(shape, element, null);
  }

  @Override
  public String summary(Function<ValueType, String> part) {
    return "memref<%s%s%s>"
        .formatted(
            shape == null ? "*x" : Types.prefix(shape),
            part.apply(element),
            layout == null ? "" : ", " + layout);
  }

  @Override
  public String toString() {
    return summary(ValueType::toString);
  }
}
