package org.polyring.ir;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;

/**
 * A tensor of static shape, whose values take at most 1 GiB.
 *
 * @param shape the extent of each of up to 200 axes
 * @param element a scalar, complex or polynomial type
 * @param encoding the text of MLIR's encoding attribute, or the empty string
 */
public record TensorType(List<Integer> shape, Type element, String encoding) implements Type {
  /** Copies the shape, and checks it and the element type. */
  public TensorType {
    shape = List.copyOf(shape);
    RankedTensorType.check(shape, PublicTypes.model(element));
  }

  /** Returns the type with the given element type and extents, and no encoding. */
  public static TensorType of(Type element, int... shape) {
    return new TensorType(Arrays.stream(shape).boxed().toList(), element, "");
  }

  /** Returns the number of elements. */
  public int size() {
    return Types.size(shape);
  }

  /**
   * Returns the form that OpenJDK Babylon's Triton code model externalizes, such as {@code
   * tensor<x2, x3, i32>}. {@link Type#parse} reads it back.
   */
  public String toExternalString() {
    return spell(shape.stream().map(extent -> "x" + extent + ", ").collect(joining()));
  }

  @Override
  public String toString() {
    return spell(Types.prefix(shape));
  }

  private String spell(String extents) {
    return "tensor<" + extents + element + (encoding.isEmpty() ? "" : ", " + encoding) + ">";
  }
}
