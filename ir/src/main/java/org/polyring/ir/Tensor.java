package org.polyring.ir;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.PolynomialType;

/**
 * A tensor, on its way into or out of a {@link CompiledFunction}. Tensors compare by type and
 * value. One of numbers is immutable; one of polynomials refers to them, and does not copy them.
 */
public final class Tensor {
  private final TensorType type;
  private final Cells cells;

  Tensor(TensorType type, Cells cells) {
    this.type = type;
    this.cells = cells;
  }

  /**
   * Returns the tensor with the given elements, in row-major order and in the classes that {@link
   * CompiledFunction#call} returns; any integer class will do for an integer.
   *
   * @throws IllegalArgumentException if their count is wrong, or one is not of the element type
   */
  public static Tensor of(TensorType type, List<?> elements) {
    Object[] items = Numbers.list(elements, type.size()).toArray();
    if (type.element() instanceof Type.Variable || type.element() instanceof Type.Other) {
      throw new IllegalArgumentException(
          "a Tensor holds numbers or polynomials, not " + Messages.brief(type.element()));
    }
    Cells cells = Cells.zeros(PublicTypes.model(type));
    for (int i = 0; i < items.length; i++) {
      int at = i;
      Numbers.at("element", i, () -> store(items[at], cells, at));
    }
    return new Tensor(type, cells);
  }

  private static void store(Object item, Cells cells, int i) {
    if (!(cells.element() instanceof PolynomialType)) {
      Numbers.store(item, cells, i);
    } else if (item instanceof Poly || item instanceof NttPoly || item instanceof Tensor) {
      cells.set(i, item);
    } else {
      throw Numbers.mismatch("a Poly, an NttPoly or a Tensor of entries", item);
    }
  }

  /** Returns the shape and the element type. */
  public TensorType type() {
    return type;
  }

  /** Returns an unmodifiable view of the elements, in row-major order. */
  public List<Object> elements() {
    return Numbers.view(
        type.size(),
        i -> type.element() instanceof Type.Polynomial ? cells.get(i) : Numbers.load(cells, i));
  }

  /**
   * Returns the element with one index on each axis.
   *
   * @throws IllegalArgumentException if an index is out of range, or their count is wrong
   */
  public Object get(int... indices) {
    if (indices.length != type.shape().size()) {
      throw new IllegalArgumentException(
          type + " needs " + type.shape().size() + " indices, but got " + indices.length);
    }
    int position = 0;
    for (int axis = 0; axis < indices.length; axis++) {
      int extent = type.shape().get(axis);
      if (indices[axis] < 0 || indices[axis] >= extent) {
        throw new IllegalArgumentException(
            "index %s is outside axis %s of %s".formatted(indices[axis], axis, type));
      }
      position = position * extent + indices[axis];
    }
    return elements().get(position);
  }

  Cells cells() {
    return cells;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tensor that && type.equals(that.type) && cells.equals(that.cells);
  }

  @Override
  public int hashCode() {
    return Objects.hash(type, cells);
  }

  /** Returns the type. The elements may be secret, so they are not shown. */
  @Override
  public String toString() {
    return type.toString();
  }
}
