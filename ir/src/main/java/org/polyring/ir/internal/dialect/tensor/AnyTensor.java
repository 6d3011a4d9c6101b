package org.polyring.ir.internal.dialect.tensor;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.DynamicTensorType;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.value.Memory;

/**
 * The type of a tensor whose shape may be static or not. At run time the first kind is its {@link
 * Cells}, and the second a {@link Memory} that nothing writes to.
 *
 * @param shape the extent of each axis, with -1 for an unknown one
 */
record AnyTensor(List<Integer> shape, ValueType element) {
  static AnyTensor of(Op op, ValueType type) {
    return type instanceof DynamicTensorType open
        ? new AnyTensor(open.shape(), open.element())
        : new AnyTensor(op.tensor(type).shape(), op.tensor(type).element());
  }

  boolean isStatic() {
    return !shape.contains(-1);
  }

  /** Returns a value of this type with its shape. */
  Memory open(Object value) {
    return value instanceof Cells cells ? new Memory(shape, cells) : (Memory) value;
  }

  /** Returns a value of this type that may be written to: itself if nothing else needs it. */
  Memory forUpdate(Object value) {
    return value instanceof Memory memory
        ? new Memory(memory.shape(), memory.read())
        : open(((Cells) value).forUpdate());
  }

  /** Returns the value of this type that has some elements, in row-major order. */
  Object value(List<Integer> extents, Cells elements) {
    return isStatic() ? elements : new Memory(extents, elements);
  }

  /** Checks that the operands from one on give the unknown extents. */
  void verifyExtents(Op op, int first) {
    int due = Collections.frequency(shape, -1);
    op.require(
        op.operands().size() == first + due,
        "needs %s operands, but has %s",
        first + due,
        op.operands().size());
    for (int i = first; i < first + due; i++) {
      op.requireType("each extent", op.type(i), Types.INDEX);
    }
  }

  /** Returns the shape, with the inputs from one on in place of its unknown extents. */
  List<Integer> extents(Op op, Call call, int first) {
    var extents = new ArrayList<Integer>();
    int next = first;
    for (int written : shape) {
      long extent = written < 0 ? call.word(next++) : written;
      op.require(
          extent >= 0 && extent == (int) extent, "has an extent that is negative or past 2^31");
      extents.add((int) extent);
    }
    RankedTensorType.check(extents, element);
    return extents;
  }

  /** Returns a value of this type with those {@link #extents}, and one element throughout or else zeros. */
  Object filled(Op op, Call call, int first, @Nullable Object each) {
    List<Integer> extents = extents(op, call, first);
    Cells cells = Memory.zeros(extents, element).cells();
    for (int i = 0; each != null && i < cells.size(); i++) {
      cells.set(i, each);
    }
    return value(extents, cells);
  }
}
