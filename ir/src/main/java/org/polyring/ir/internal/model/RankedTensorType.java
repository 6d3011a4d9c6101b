package org.polyring.ir.internal.model;

import java.util.List;
import java.util.function.Function;
import org.polyring.internal.Limits;

/**
 * A tensor of static shape.
 *
 * @param encoding the text of MLIR's encoding attribute, or the empty string
 */
public record RankedTensorType(List<Integer> shape, ValueType element, String encoding)
    implements ShapedType {
  public RankedTensorType {
    shape = List.copyOf(shape);
    check(shape, element);
  }

  /** Checks the element type, and the limits on axes and size. */
  public static void check(List<Integer> shape, ValueType element) {
    if (!element.fitsInTensor()) {
      throw new IllegalArgumentException(
          "a tensor holds scalars, complex numbers, polynomials or ciphertexts, not "
              + Messages.brief(element));
    }
    if (shape.size() > Limits.MAX_NESTING) {
      throw new IllegalArgumentException(
          "the tensor is past the limit of " + Limits.MAX_NESTING + " axes");
    }
    // Empty axes count as one, so that no stride or nested list can overflow either.
    long bytes = element.bytes();
    for (int extent : shape) {
      if (extent < 0) {
        throw new IllegalArgumentException("a tensor's extents must be static and not negative");
      }
      bytes *= Math.max(extent, 1);
      Types.checkBytes("tensor", bytes);
    }
  }

  public RankedTensorType(List<Integer> shape, ValueType element) {
    this(shape, element, "");
  }

  public int size() {
    return Types.size(shape);
  }

  @Override
  public String summary(Function<ValueType, String> part) {
    return "tensor<%s%s%s>"
        .formatted(
            Types.prefix(shape), part.apply(element), encoding.isEmpty() ? "" : ", " + encoding);
  }

  @Override
  public String toString() {
    return summary(ValueType::toString);
  }
}
