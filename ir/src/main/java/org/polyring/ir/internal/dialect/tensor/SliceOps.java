package org.polyring.ir.internal.dialect.tensor;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.util.ArrayList;
import java.util.List;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.model.Attributes.Longs;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.syntax.OpParser;

/** Strided slices of tensors. Offsets and strides may be operands; sizes are static. */
final class SliceOps {
  private static final String OFFSETS = "static_offsets";
  private static final String SIZES = "static_sizes";
  private static final String STRIDES = "static_strides";

  /** MLIR's mark, in a static list, for an entry that the next operand gives. */
  private static final long DYNAMIC = Long.MIN_VALUE;

  private interface Move {
    void apply(int inSlice, int inWhole, int count);
  }

  private SliceOps() {}

  static List<OpDef> all() {
    return List.of(extract(), insert());
  }

  private static OpDef extract() {
    return new OpDef("tensor.extract_slice", ANY, 1)
        .syntax((p, op) -> {
          parseWindow(p, op);
          p.check(op, 0, p.type());
          p.in().expect("to");
          p.result(op, p.type());
        })
        .verify(op -> verifyWindow(op, 0, op.resultType()))
        .exposes(operand -> operand >= 1, "an index")
        .lower((op, b) -> Bundles.rearrange(b, op, call -> {
          Cells slice = Cells.zeros(op.resultType());
          walk(
              op,
              call,
              0,
              (inSlice, inWhole, count) -> slice.copy(inSlice, call.cells(0), inWhole, count));
          return slice;
        }));
  }

  private static OpDef insert() {
    return new OpDef("tensor.insert_slice", ANY, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.in().expect("into");
          parseWindow(p, op);
          p.check(op, 0, p.type());
          p.in().expect("into");
          p.result(op, p.type());
          p.check(op, 1, op.resultType());
        })
        .verify(op -> {
          op.requireType("its result", op.resultType(), op.type(1));
          verifyWindow(op, 1, op.type(0));
        })
        .exposes(operand -> operand >= 2, "an index")
        .lower((op, b) -> Bundles.update(b, op, call -> {
          Cells whole = call.cells(1).forUpdate();
          walk(
              op,
              call,
              1,
              (inSlice, inWhole, count) -> whole.copy(inWhole, call.cells(0), inSlice, count));
          return whole;
        }));
  }

  /** Reads {@code %whole[offsets] [sizes] [strides] :}. */
  private static void parseWindow(OpParser p, Op op) {
    p.operand(op);
    int first = op.operands().size();
    for (String name : List.of(OFFSETS, SIZES, STRIDES)) {
      parseMixed(p, op, name);
    }
    p.checkFrom(op, first, Types.INDEX);
    p.colon(op);
  }

  /** Reads a list of integers and operands, such as {@code [0, %i]}, into an attribute. */
  static void parseMixed(OpParser p, Op op, String name) {
    var entries = new ArrayList<Long>();
    p.in().expect("[");
    p.in().list("]", () -> {
      if (p.in().at(Kind.VALUE)) {
        p.operand(op);
        entries.add(DYNAMIC);
      } else {
        entries.add(p.attributes().word());
      }
    });
    p.set(op, name, new Longs(entries));
  }

  private static void verifyWindow(Op op, int wholeOperand, ValueType sliceType) {
    RankedTensorType whole = op.tensor(op.type(wholeOperand));
    RankedTensorType slice = op.tensor(sliceType);
    op.requireType("the slice's elements", slice.element(), whole.element());
    int rank = whole.shape().size();
    int next = wholeOperand + 1;
    for (String name : List.of(OFFSETS, SIZES, STRIDES)) {
      op.require(op.longs(name).size() == rank, "needs %s offsets, sizes and strides", rank);
      for (long entry : op.longs(name)) {
        if (entry == DYNAMIC) {
          op.require(!name.equals(SIZES), "needs static sizes");
          op.requireType("each index", op.type(next++), Types.INDEX);
        } else {
          op.require(entry >= 0 || name.equals(STRIDES), "has a negative offset or size");
        }
      }
    }
    op.require(next == op.operands().size(), "has operands that its lists do not use");
    // The slice's type may leave out axes of size one.
    int matched = 0;
    for (long size : op.longs(SIZES)) {
      if (matched < slice.shape().size() && slice.shape().get(matched) == size) {
        matched++;
      } else if (size != 1) {
        matched = Integer.MAX_VALUE;
      }
    }
    op.require(
        matched == slice.shape().size(), "has sizes %s, which are not %s", op.longs(SIZES), slice);
  }

  /** Visits the elements of the window in row-major order, a contiguous run at a time. */
  private static void walk(Op op, Call call, int wholeOperand, Move move) {
    List<Integer> shape = Types.shape(op.type(wholeOperand));
    List<Integer> sizes = op.longs(SIZES).stream().map(Long::intValue).toList();
    if (sizes.contains(0)) {
      return;
    }
    var given = new ArrayList<>(op.longs(OFFSETS));
    given.addAll(op.longs(STRIDES));
    for (int i = 0, next = wholeOperand + 1; i < given.size(); i++) {
      given.set(i, given.get(i) == DYNAMIC ? call.word(next++) : given.get(i));
    }
    int rank = shape.size();
    int[] steps = Types.strides(shape);
    int start = 0;
    for (int axis = 0; axis < rank; axis++) {
      long offset = given.get(axis);
      long stride = sizes.get(axis) == 1 ? 0 : given.get(rank + axis);
      long last = offset + stride * (sizes.get(axis) - 1);
      int extent = shape.get(axis);
      op.require(
          stride == (int) stride && Math.min(offset, last) >= 0 && Math.max(offset, last) < extent,
          "reaches outside [0, %s) on axis %s",
          extent,
          axis);
      start += (int) offset * steps[axis];
      steps[axis] *= (int) stride;
    }
    int run = rank > 0 && steps[rank - 1] == 1 ? sizes.get(rank - 1) : 1;
    for (int i = 0, count = Types.size(sizes); i < count; i += run) {
      int position = start;
      for (int axis = rank - 1, rest = i; axis >= 0; rest /= sizes.get(axis--)) {
        position += rest % sizes.get(axis) * steps[axis];
      }
      move.apply(i, position, run);
    }
  }
}
