package org.polyring.ir.internal.model;

import java.util.List;
import java.util.function.Function;

/**
 * A tensor of known rank, some of whose extents are known only at run time.
 *
 * @param shape the extent of each axis, with -1 for an unknown one
 */
public record DynamicTensorType(List<Integer> shape, ValueType element) implements ShapedType {
  public DynamicTensorType {
    shape = List.copyOf(shape);
    RankedTensorType.check(shape.stream().map(Math::abs).toList(), element);
  }

  @Override
  public String summary(Function<ValueType, String> part) {
    return "tensor<" + Types.prefix(shape) + part.apply(element) + ">";
  }

  @Override
  public String toString() {
    return summary(ValueType::toString);
  }
}
