package org.polyring.ir.internal.dialect.tensor;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.lower.Emitter;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.DynamicTensorType;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Memory;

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
    return new OpDef("tensor.empty", ANY, 1)
        .syntax((p, op) -> {
          p.operands(op, "(", ")");
          p.colon(op);
          p.result(op, p.type());
        })
        .verify(op -> AnyTensor.of(op, op.resultType()).verifyExtents(op, 0))
        .exposes(operand -> true, "a shape")
        .lower((op, b) -> {
          AnyTensor type = AnyTensor.of(op, op.resultType());
          if (!Bundles.holdsObjects(type.element())) {
            Emitter step = type.isStatic() ? b.step(op) : b.step(op).partial();
            return step.emit(call -> type.filled(op, call, 0, null));
          }
          var inputs = new ArrayList<>(b.operands(op));
          inputs.add(0, Bundles.zero(b, type.element()));
          Emitter step = b.step("tensor.splat", op.resultType(), inputs).retaining();
          return (type.isStatic() ? step : step.partial()).emit(filled(op));
        });
  }

  private static OpDef splat() {
    return new OpDef("tensor.splat", ANY, 1)
        .syntax((p, op) -> {
          p.operand(op);
          if (p.in().at("[")) {
            p.operands(op, "[", "]");
          }
          p.colon(op);
          p.result(op, p.type());
          p.check(op, 0, elementOf(op.resultType()));
        })
        .verify(op -> {
          AnyTensor type = AnyTensor.of(op, op.resultType());
          type.verifyExtents(op, 1);
          op.requireType("each element", op.type(0), type.element());
        })
        .exposes(operand -> operand >= 1, "a shape")
        .lower((op, b) -> Bundles.rearrange(b, op, filled(op)));
  }

  private static Kernel filled(Op op) {
    AnyTensor type = AnyTensor.of(op, op.resultType());
    return call -> type.filled(op, call, 1, call.value(0));
  }

  private static ValueType elementOf(ValueType type) {
    return type instanceof DynamicTensorType open ? open.element() : Types.element(type);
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
        .syntax((p, op) -> p.result(op, elementOf(parseAccess(p, op))))
        .verify(op -> {
          AnyTensor tensor = AnyTensor.of(op, op.type(0));
          op.requireType("its result", op.resultType(), tensor.element());
          verifyIndices(op, 1, tensor.shape());
        })
        .exposes(operand -> operand >= 1, "an index")
        .lower((op, b) -> {
          AnyTensor tensor = AnyTensor.of(op, op.type(0));
          Emitter step = access(b.step(op).partial(), tensor.shape(), tensor.element(), false);
          return Bundles.rearrange(b, op, step, call -> {
            Memory all = tensor.open(call.value(0));
            return all.cells().get(position(op, call, 1, all.shape()));
          });
        });
  }

  private static OpDef insert() {
    return new OpDef("tensor.insert", ANY, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.in().expect("into");
          p.result(op, parseAccess(p, op));
          p.check(op, 0, elementOf(op.resultType()));
        })
        .verify(op -> {
          AnyTensor tensor = AnyTensor.of(op, op.type(1));
          op.requireType("the element", op.type(0), tensor.element());
          op.requireType("its result", op.resultType(), op.type(1));
          verifyIndices(op, 2, tensor.shape());
        })
        .exposes(operand -> operand >= 2, "an index")
        .lower((op, b) -> {
          AnyTensor tensor = AnyTensor.of(op, op.type(1));
          Emitter step =
              access(b.step(op).partial().takingOver(), tensor.shape(), tensor.element(), true);
          return Bundles.rearrange(b, op, step, call -> {
            Memory all = tensor.forUpdate(call.value(1));
            all.cells().set(position(op, call, 2, all.shape()), call.value(0));
            return tensor.value(all.shape(), all.cells());
          });
        });
  }

  /** Lets a step that reads or writes one element work on registers, if its container allows. */
  public static Emitter access(
      Emitter step, List<Integer> shape, ValueType element, boolean writes) {
    return Types.isWord(element) && !shape.contains(-1)
        ? step.action(new Action.Access(shape, writes))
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

  /** Between static shapes, a cast can change only the encoding, which no value depends on. */
  private static OpDef cast() {
    return new OpDef("tensor.cast", 1, 1)
        .syntax(OpParser.conversion("to"))
        .verify(op -> {
          AnyTensor from = AnyTensor.of(op, op.type(0));
          AnyTensor to = AnyTensor.of(op, op.resultType());
          op.requireType("its result's elements", to.element(), from.element());
          op.require(
              Types.compatible(from.shape(), to.shape()),
              "needs one shape for operand and result, but found %s and %s",
              op.type(0),
              op.resultType());
        })
        .lower((op, b) -> {
          AnyTensor from = AnyTensor.of(op, op.type(0));
          AnyTensor to = AnyTensor.of(op, op.resultType());
          if (from.isStatic() && to.isStatic()) {
            return b.operand(op, 0);
          }
          return Bundles.rearrange(b, op, call -> {
            Memory all = from.open(call.value(0));
            op.require(
                Types.compatible(all.shape(), to.shape()), "is given the shape %s", all.shape());
            return to.value(all.shape(), all.read());
          });
        });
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
          AnyTensor result = AnyTensor.of(op, op.resultType());
          op.position("dim", result.shape().size() - 1);
          op.require(!op.operands().isEmpty(), "needs at least one tensor");
          List<AnyTensor> parts = parts(op);
          parts.forEach(
              part -> op.requireType("each operand's elements", part.element(), result.element()));
          joined(op, parts.stream().map(AnyTensor::shape).toList());
        })
        .lower(TensorOps::lowerConcat);
  }

  private static List<AnyTensor> parts(Op op) {
    return op.operandTypes().stream().map(type -> AnyTensor.of(op, type)).toList();
  }

  /** Returns the shape that some give when they are joined, which must suit the op's result. */
  private static List<Integer> joined(Op op, List<List<Integer>> parts) {
    int axis = op.integer("dim").intValue();
    List<Integer> due = AnyTensor.of(op, op.resultType()).shape();
    var shape = new ArrayList<>(due);
    shape.set(axis, -1);
    long total = 0;
    for (List<Integer> part : parts) {
      op.require(
          Types.compatible(part, shape), "cannot join the shape %s into %s", part, op.resultType());
      IntStream.range(0, part.size())
          .filter(i -> i != axis && part.get(i) >= 0)
          .forEach(i -> shape.set(i, part.get(i)));
      total = total < 0 || part.get(axis) < 0 ? -1 : total + part.get(axis);
    }
    shape.set(axis, (int) Math.min(total, Integer.MAX_VALUE));
    op.require(
        Types.compatible(shape, due),
        "joins %s slices on axis %s, but its result is %s",
        total,
        axis,
        op.resultType());
    return shape;
  }

  private static Node lowerConcat(Op op, Lowering b) {
    List<AnyTensor> types = parts(op);
    AnyTensor type = AnyTensor.of(op, op.resultType());
    return Bundles.rearrange(b, op, call -> {
      List<Memory> parts = IntStream.range(0, call.count())
          .mapToObj(i -> types.get(i).open(call.value(i)))
          .toList();
      List<Integer> shape = joined(op, parts.stream().map(Memory::shape).toList());
      Cells result = Memory.zeros(shape, type.element()).cells();
      int rows = Types.size(shape.subList(0, op.integer("dim").intValue()));
      for (int row = 0, at = 0; row < rows; row++) {
        for (Memory part : parts) {
          int run = part.cells().size() / rows;
          result.copy(at, part.cells(), row * run, run);
          at += run;
        }
      }
      return type.value(shape, result);
    });
  }
}
