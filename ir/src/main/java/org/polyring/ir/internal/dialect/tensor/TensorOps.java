package org.polyring.ir.internal.dialect.tensor;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.lower.Emitter;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.syntax.OpParser;

/** The tensor dialect's ops that make tensors, and that read and write single elements. */
public final class TensorOps {
  private TensorOps() {}

  public static Dialect dialect() {
    return new Dialect("tensor")
        .ops(List.of(empty(), splat(), fromElements(), extract(), insert(), cast(), concat()))
        .ops(SliceOps.all())
        .ops(ShapeOps.all());
  }

  /** MLIR leaves the contents undefined; here they are zero. */
  private static OpDef empty() {
    return new OpDef("tensor.empty", 0, 1)
        .syntax((p, op) -> {
          p.operands(op, "(", ")");
          p.colon(op);
          p.result(op, p.type());
        })
        .verify(op -> op.tensor(op.resultType()))
        .lower((op, b) -> {
          ValueType type = op.resultType();
          if (!Bundles.holdsObjects(type)) {
            return b.step(op).emit(call -> Cells.zeros(type));
          }
          Node zero = Bundles.zero(b, Types.element(type));
          return b.step("tensor.splat", type, zero).retaining().emit(filled(type));
        });
  }

  private static OpDef splat() {
    return new OpDef("tensor.splat", 1, 1)
        .syntax(TensorOps::parseElements)
        .verify(TensorOps::verifyElements)
        .lower((op, b) -> Bundles.rearrange(b, op, filled(op.resultType())));
  }

  private static Kernel filled(ValueType type) {
    return call -> Cells.ofElements(Types.element(type), Types.size(type), i -> call.value(0));
  }

  private static OpDef fromElements() {
    return new OpDef("tensor.from_elements", ANY, 1)
        .syntax((p, op) -> {
          parseElements(p, op);
          p.early(op, () -> verifyCount(op));
        })
        .verify(op -> {
          verifyElements(op);
          verifyCount(op);
        })
        .lower((op, b) -> Bundles.rearrange(
            b,
            op,
            call -> Cells.ofElements(Types.element(op.resultType()), call.count(), call::value)));
  }

  private static void verifyCount(Op op) {
    int size = op.tensor(op.resultType()).size();
    int count = op.operands().size();
    op.require(count == size, "needs %s elements, but has %s", size, count);
  }

  private static void parseElements(OpParser p, Op op) {
    p.operands(op);
    p.colon(op);
    p.result(op, p.type());
    p.checkFrom(op, 0, Types.element(op.resultType()));
  }

  private static void verifyElements(Op op) {
    ValueType element = op.tensor(op.resultType()).element();
    op.operandTypes().forEach(type -> op.requireType("each element", type, element));
  }

  private static OpDef extract() {
    return new OpDef("tensor.extract", ANY, 1)
        .syntax((p, op) -> p.result(op, Types.element(parseAccess(p, op))))
        .verify(op -> {
          RankedTensorType tensor = op.tensor(op.type(0));
          op.requireType("its result", op.resultType(), tensor.element());
          verifyIndices(op, 1, tensor.shape());
        })
        .exposes(operand -> operand >= 1, "an index")
        .lower((op, b) -> Bundles.rearrange(
            b, op, access(b.step(op).partial(), op.tensor(op.type(0)), false), call -> call.cells(0)
                .get(position(op, call, 1, Types.shape(op.type(0))))));
  }

  private static OpDef insert() {
    return new OpDef("tensor.insert", ANY, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.in().expect("into");
          p.result(op, parseAccess(p, op));
          p.check(op, 0, Types.element(op.resultType()));
        })
        .verify(op -> {
          RankedTensorType tensor = op.tensor(op.type(1));
          op.requireType("the element", op.type(0), tensor.element());
          op.requireType("its result", op.resultType(), tensor);
          verifyIndices(op, 2, tensor.shape());
        })
        .exposes(operand -> operand >= 2, "an index")
        .lower((op, b) -> Bundles.rearrange(
            b, op, access(b.step(op).partial().takingOver(), op.tensor(op.type(1)), true), call -> {
              int position = position(op, call, 2, Types.shape(op.type(1)));
              Cells result = call.cells(1).forUpdate();
              result.set(position, call.value(0));
              return result;
            }));
  }

  /** Lets a step that reads or writes one element work on registers, if its elements are words. */
  public static Emitter access(Emitter step, RankedTensorType container, boolean writes) {
    return Types.isWord(container.element())
        ? step.action(new Action.Access(container.shape(), writes))
        : step;
  }

  /** Reads {@code %container[%i, %j] : T}, and returns T. */
  public static ValueType parseAccess(OpParser p, Op op) {
    int container = op.operands().size();
    p.operand(op);
    p.operands(op, "[", "]");
    p.colon(op);
    ValueType type = p.type();
    p.check(op, container, type);
    p.checkFrom(op, container + 1, Types.INDEX);
    return type;
  }

  public static void verifyIndices(Op op, int first, List<Integer> shape) {
    int count = op.operands().size() - first;
    op.require(count == shape.size(), "needs %s indices, but has %s", shape.size(), count);
    for (int axis = 0; axis < count; axis++) {
      op.requireType("each index", op.type(first + axis), Types.INDEX);
    }
  }

  /** Returns the row-major position that the inputs from {@code first} on point to. */
  public static int position(Op op, Call call, int first, List<Integer> shape) {
    int position = 0;
    for (int axis = 0; axis < shape.size(); axis++) {
      long index = call.word(first + axis);
      int extent = shape.get(axis);
      if (index < 0 || index >= extent) {
        throw op.refusal("has an index outside [0, %s) on axis %s", extent, axis);
      }
      position = position * extent + (int) index;
    }
    return position;
  }

  /** With static shapes, a cast can change only the encoding, which no value depends on. */
  private static OpDef cast() {
    return new OpDef("tensor.cast", 1, 1)
        .syntax(OpParser.conversion("to"))
        .verify(op -> {
          op.requireType(
              "its result's elements",
              op.tensor(op.resultType()).element(),
              op.tensor(op.type(0)).element());
          op.requireSameShape();
        })
        .lower((op, b) -> b.operand(op, 0));
  }

  private static OpDef concat() {
    return new OpDef("tensor.concat", ANY, 1)
        .syntax((p, op) -> {
          p.in().expect("dim");
          p.in().expect("(");
          p.set(op, "dim", IntegerLiteral.of(BigInteger.valueOf(p.attributes().word())));
          p.in().expect(")");
          OpParser.functional(p, op);
        })
        .verify(op -> {
          RankedTensorType result = op.tensor(op.resultType());
          int axis = op.position("dim", result.shape().size() - 1);
          op.require(!op.operands().isEmpty(), "needs at least one tensor");
          long total = 0;
          for (ValueType type : op.operandTypes()) {
            RankedTensorType part = op.tensor(type);
            op.requireType("each operand's elements", part.element(), result.element());
            var shape = new ArrayList<>(part.shape());
            total += axis < shape.size() ? shape.set(axis, result.shape().get(axis)) : 0;
            op.require(shape.equals(result.shape()), "cannot join %s into %s", part, result);
          }
          op.require(
              total == result.shape().get(axis),
              "joins %s slices on axis %s, but its result is %s",
              total,
              axis,
              result);
        })
        .lower(TensorOps::lowerConcat);
  }

  private static Node lowerConcat(Op op, Lowering b) {
    int rows =
        Types.size(Types.shape(op.resultType()).subList(0, op.integer("dim").intValue()));
    return Bundles.rearrange(b, op, call -> {
      Cells result = Cells.zeros(op.resultType());
      for (int row = 0, at = 0; row < rows; row++) {
        for (int part = 0; part < call.count(); part++) {
          int run = call.cells(part).size() / rows;
          result.copy(at, call.cells(part), row * run, run);
          at += run;
        }
      }
      return result;
    });
  }
}
