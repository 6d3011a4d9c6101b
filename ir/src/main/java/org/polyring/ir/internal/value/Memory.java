package org.polyring.ir.internal.value;

import java.util.Arrays;
import java.util.List;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;

/**
 * A memref, or a tensor whose type leaves an extent open: a shape, and where its elements lie among
 * some cells. A view shares the cells of the memory that it is cut from.
 */
public final class Memory {
  private final List<Integer> shape;
  private final Cells cells;
  private final int offset;
  private final int[] strides;
  private final boolean rowMajor;

  /** Takes over cells that hold the elements in row-major order. */
  public Memory(List<Integer> shape, Cells cells) {
    this(shape, cells, 0, Types.strides(shape));
  }

  /** Returns a view of cells, which must hold every element that it reaches. */
  public Memory(List<Integer> shape, Cells cells, int offset, int[] strides) {
    this.shape = shape;
    this.cells = cells;
    this.offset = offset;
    this.strides = strides;
    this.rowMajor = offset == 0 && Arrays.equals(strides, Types.strides(shape));
  }

  /** Returns zeros, unless they would pass the limit on a tensor. */
  public static Memory zeros(List<Integer> shape, ValueType element) {
    return new Memory(shape, Cells.zeros(new RankedTensorType(shape, element)));
  }

  public List<Integer> shape() {
    return shape;
  }

  /** Returns the cells, which may hold other elements too. */
  public Cells cells() {
    return cells;
  }

  public int offset() {
    return offset;
  }

  public int stride(int axis) {
    return strides[axis];
  }

  /** Tells whether the cells start with the elements in row-major order. */
  public boolean isRowMajor() {
    return rowMajor;
  }

  /** Returns where the element with a row-major position lies among the cells. */
  public int place(int position) {
    int place = offset;
    for (int axis = strides.length - 1, rest = position; axis >= 0; rest /= shape.get(axis--)) {
      place += rest % shape.get(axis) * strides[axis];
    }
    return place;
  }

  /** Returns a copy of the elements, in row-major order. */
  public Cells read() {
    Cells copy = Cells.zeros(new RankedTensorType(shape, cells.element()));
    for (int i = 0, run = run(); i < copy.size(); i += run) {
      copy.copy(i, cells, place(i), run);
    }
    return copy;
  }

  /** Overwrites the elements with as many in row-major order. */
  public void write(Cells source) {
    for (int i = 0, run = run(); i < source.size(); i += run) {
      cells.copy(place(i), source, i, run);
    }
  }

  /** Returns how many elements lie side by side. */
  private int run() {
    int last = strides.length - 1;
    return rowMajor ? Types.size(shape) : last >= 0 && strides[last] == 1 ? shape.get(last) : 1;
  }
}
