package org.polyring.ir.internal.dialect.tensor;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.List;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.run.Call;

/** The tensor dialect's ops that give the same elements, in row-major order, another shape. */
final class ShapeOps {
  private static final String GROUPS = "reassociation";

  private ShapeOps() {}

  static List<OpDef> all() {
    return List.of(
        regroup("tensor.collapse_shape", true),
        regroup("tensor.expand_shape", false),
        reshape(),
        dim());
  }

  private static OpDef regroup(String name, boolean collapses) {
    return new OpDef(name, ANY, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.set(op, GROUPS, p.attributes().attribute());
          if (!collapses && p.in().accept("output_shape")) {
            Window.parseMixed(p, op, "static_output_shape");
          }
          p.colon(op);
          p.check(op, 0, p.type());
          p.in().expect("into");
          p.result(op, p.type());
        })
        .verify(op -> {
          requireSameElements(op);
          op.require(op.operands().size() == 1, "needs static sizes");
          List<Integer> from = Types.shape(op.type(0));
          List<Integer> to = Types.shape(op.resultType());
          op.require(
              regroups(op, collapses ? from : to, collapses ? to : from),
              "cannot turn %s into %s with these groups of axes",
              op.type(0),
              op.resultType());
          if (op.has("static_output_shape")) {
            op.requireType(
                "output_shape",
                op.longs("static_output_shape"),
                to.stream().map(Long::valueOf).toList());
          }
        })
        .lower((op, b) -> Bundles.rearrange(b, op, ShapeOps::copy));
  }

  /** Tells whether each collapsed axis stands for the next run of expanded ones. */
  private static boolean regroups(Op op, List<Integer> expanded, List<Integer> collapsed) {
    List<Items> groups = op.items(GROUPS, Items.class, "an array of arrays of axes");
    if (groups.size() != collapsed.size()) {
      return false;
    }
    int next = 0;
    for (int axis = 0; axis < groups.size(); axis++) {
      int first = next;
      for (Object member : groups.get(axis).values()) {
        if (!(member instanceof IntegerLiteral given
            && given.value().equals(BigInteger.valueOf(next++)))) {
          return false;
        }
      }
      if (next == first
          || next > expanded.size()
          || Types.size(expanded.subList(first, next)) != collapsed.get(axis)) {
        return false;
      }
    }
    return groups.isEmpty() || next == expanded.size();
  }

  private static void requireSameElements(Op op) {
    RankedTensorType from = op.tensor(op.type(0));
    RankedTensorType to = op.tensor(op.resultType());
    op.requireType("its result's elements", to.element(), from.element());
    op.require(from.size() == to.size(), "needs as many elements in %s as in %s", to, from);
  }

  private static Cells copy(Call call) {
    return call.cells(0).resized(call.cells(0).size());
  }

  private static OpDef reshape() {
    return new OpDef("tensor.reshape", 2, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.operands(op, "(", ")");
          p.colon(op);
          p.signature(op);
        })
        .verify(op -> {
          requireSameElements(op);
          int rank = Types.shape(op.resultType()).size();
          op.require(
              Types.isInteger(op.type(1)) && op.tensor(op.type(1)).shape().equals(List.of(rank)),
              "needs a tensor of %s integers as its shape",
              rank);
        })
        .exposes(operand -> operand == 1, "a shape")
        .lower((op, b) -> Bundles.rearrange(b, op, call -> {
          List<Integer> shape = Types.shape(op.resultType());
          for (int axis = 0; axis < shape.size(); axis++) {
            op.require(
                call.cells(1).signed(0, axis).equals(BigInteger.valueOf(shape.get(axis))),
                "is given another extent for axis %s than its result has",
                axis);
          }
          return copy(call);
        }));
  }

  private static OpDef dim() {
    return new OpDef("tensor.dim", 2, 1)
        .syntax((p, op) -> {
          p.dictionary(op);
          p.operands(op);
          p.colon(op);
          p.check(op, 0, p.type());
          p.result(op, Types.INDEX);
        })
        .verify(op -> {
          AnyTensor.of(op, op.type(0));
          op.requireType("the axis", op.type(1), Types.INDEX);
          op.requireType("its result", op.resultType(), Types.INDEX);
        })
        .exposes(operand -> operand == 1, "an index")
        .flow((op, operand) -> List.of())
        .lower((op, b) -> {
          AnyTensor tensor = AnyTensor.of(op, op.type(0));
          return tensor.isStatic()
              ? b.step(op.name(), Types.INDEX, b.operand(op, 1))
                  .detail(tensor.shape())
                  .partial()
                  .emit(call -> extent(op, tensor.shape(), call.word(0)))
              : b.step(op)
                  .partial()
                  .declassifying()
                  .emit(call -> extent(op, tensor.open(call.value(0)).shape(), call.word(1)));
        });
  }

  private static Cells extent(Op op, List<Integer> shape, long axis) {
    op.require(axis >= 0 && axis < shape.size(), "names an axis that its tensor lacks");
    return Cells.index(shape.get((int) axis));
  }
}
