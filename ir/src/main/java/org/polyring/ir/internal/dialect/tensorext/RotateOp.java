package org.polyring.ir.internal.dialect.tensorext;

import java.math.BigInteger;
import java.util.List;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;

/** HEIR's {@code tensor_ext.rotate}, which turns the last axis of a tensor to the left. */
public final class RotateOp {
  private RotateOp() {}

  public static Dialect dialect() {
    return new Dialect("tensor_ext").ops(List.of(definition()));
  }

  private static OpDef definition() {
    return new OpDef("tensor_ext.rotate", 2, 1)
        .syntax((p, op) -> {
          p.operands(op);
          p.colon(op);
          p.typesOfOperands(op);
          p.result(op, op.type(0));
        })
        .verify(op -> {
          op.require(!op.tensor(op.type(0)).shape().isEmpty(), "needs a tensor with an axis");
          op.requireType("its result", op.resultType(), op.type(0));
          op.require(
              op.type(1) instanceof ScalarType && Types.isInteger(op.type(1)),
              "needs an index or an integer to rotate by");
        })
        .exposes(operand -> operand == 1, "a rotation's amount")
        .lower((op, b) -> {
          List<Integer> shape = Types.shape(op.resultType());
          int length = Math.max(1, shape.get(shape.size() - 1));
          return Bundles.rearrange(b, op, call -> {
            int shift =
                call.cells(1).integer(0, 0).mod(BigInteger.valueOf(length)).intValue();
            Cells result = Cells.zeros(op.resultType());
            for (int row = 0; row < result.size(); row += length) {
              result.copy(row, call.cells(0), row + shift, length - shift);
              result.copy(row + length - shift, call.cells(0), row, shift);
            }
            return result;
          });
        });
  }
}
