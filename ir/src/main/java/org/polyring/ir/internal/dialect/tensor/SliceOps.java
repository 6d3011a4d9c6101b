package org.polyring.ir.internal.dialect.tensor;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.util.List;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.value.Memory;

/** Strided slices of tensors. */
final class SliceOps {
  private SliceOps() {}

  static List<OpDef> all() {
    return List.of(extract(), insert());
  }

  private static OpDef extract() {
    return new OpDef("tensor.extract_slice", ANY, 1)
        .syntax((p, op) -> {
          Window.parse(p, op);
          p.check(op, 0, p.type());
          p.in().expect("to");
          p.result(op, p.type());
        })
        .verify(op -> window(op, 0, op.resultType()))
        .exposes(operand -> operand >= 1, "an index")
        .lower((op, b) -> {
          Window window = window(op, 0, op.resultType());
          AnyTensor whole = AnyTensor.of(op, op.type(0));
          AnyTensor slice = AnyTensor.of(op, op.resultType());
          return Bundles.rearrange(b, op, call -> {
            Memory part = window.of(whole.open(call.value(0)), call);
            return slice.value(part.shape(), part.read());
          });
        });
  }

  private static OpDef insert() {
    return new OpDef("tensor.insert_slice", ANY, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.in().expect("into");
          Window.parse(p, op);
          p.check(op, 0, p.type());
          p.in().expect("into");
          p.result(op, p.type());
          p.check(op, 1, op.resultType());
        })
        .verify(op -> {
          op.requireType("its result", op.resultType(), op.type(1));
          window(op, 1, op.type(0));
        })
        .exposes(operand -> operand >= 2, "an index")
        .lower((op, b) -> {
          Window window = window(op, 1, op.type(0));
          AnyTensor whole = AnyTensor.of(op, op.type(1));
          AnyTensor slice = AnyTensor.of(op, op.type(0));
          return Bundles.update(b, op, call -> {
            Memory source = slice.open(call.value(0));
            Memory result = whole.forUpdate(call.value(1));
            Memory part = window.of(result, call);
            op.require(
                part.shape().equals(source.shape()),
                "has the sizes %s, but its slice has %s",
                part.shape(),
                source.shape());
            part.write(source.cells());
            return whole.value(result.shape(), result.cells());
          });
        });
  }

  private static Window window(Op op, int wholeOperand, ValueType sliceType) {
    AnyTensor whole = AnyTensor.of(op, op.type(wholeOperand));
    AnyTensor slice = AnyTensor.of(op, sliceType);
    op.requireType("the slice's elements", slice.element(), whole.element());
    return new Window(op, wholeOperand + 1, whole.shape(), slice.shape());
  }
}
