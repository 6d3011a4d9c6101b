package org.polyring.ir.internal.dialect.tensor;

import static java.util.Objects.requireNonNull;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.value.Memory;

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
          AnyTensor from = AnyTensor.of(op, op.type(0));
          AnyTensor to = AnyTensor.of(op, op.resultType());
          op.requireType("its result's elements", to.element(), from.element());
          if (from.isStatic() && to.isStatic()) {
            requireSameElements(op);
          }
          op.require(
              collapses
                  ? to.shape().equals(collapsed(op, from.shape()))
                  : from.shape().equals(collapsed(op, to.shape())),
              "cannot turn %s into %s with these groups of axes",
              op.type(0),
              op.resultType());
          if (collapses) {
            op.require(op.operands().size() == 1, "takes one tensor");
          } else {
            to.verifyExtents(op, 1);
          }
          if (op.has("static_output_shape")) {
            op.requireType(
                "output_shape",
                op.longs("static_output_shape").stream()
                    .map(size -> Math.max(size, -1))
                    .toList(),
                to.shape().stream().map(Long::valueOf).toList());
          }
        })
        .exposes(operand -> operand >= 1, "a shape")
        .lower((op, b) -> {
          AnyTensor from = AnyTensor.of(op, op.type(0));
          AnyTensor to = AnyTensor.of(op, op.resultType());
          if (from.isStatic()) {
            return Bundles.rearrange(b, op, ShapeOps::copy);
          }
          return Bundles.rearrange(b, op, call -> {
            Memory all = from.open(call.value(0));
            if (collapses) {
              return to.value(requireNonNull(collapsed(op, all.shape())), all.read());
            }
            List<Integer> shape = to.extents(op, call, 1);
            op.require(
                all.shape().equals(collapsed(op, shape)),
                "cannot turn the shape %s into %s",
                all.shape(),
                shape);
            return to.value(shape, all.read());
          });
        });
  }

  /** Returns the shape with one axis for each group, or null unless the groups are its axes in turn. */
  private static @Nullable List<Integer> collapsed(Op op, List<Integer> expanded) {
    var collapsed = new ArrayList<Integer>();
    int next = 0;
    for (Items group : op.items(GROUPS, Items.class, "an array of arrays of axes")) {
      int first = next;
      for (Object member : group.values()) {
        if (!(member instanceof IntegerLiteral given
            && given.value().equals(BigInteger.valueOf(next++)))) {
          return null;
        }
      }
      if (next == first || next > expanded.size()) {
        return null;
      }
      List<Integer> axes = expanded.subList(first, next);
      collapsed.add(axes.contains(-1) ? -1 : Types.size(axes));
    }
    return expanded.subList(next, expanded.size()).stream()
            .allMatch(extent -> extent == 1 && collapsed.isEmpty())
        ? collapsed
        : null;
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
