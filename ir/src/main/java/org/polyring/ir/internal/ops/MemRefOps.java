package org.polyring.ir.internal.ops;

import static java.util.Objects.requireNonNull;
import static org.polyring.ir.internal.syntax.OpDef.ANY;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.polyring.CoefficientType;
import org.polyring.ir.TensorType;
import org.polyring.ir.Type;
import org.polyring.ir.internal.lower.Kernel;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.syntax.Op;
import org.polyring.ir.internal.syntax.OpDef;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Cells;
import org.polyring.ir.internal.value.Types;
import org.polyring.ir.internal.value.Values.Memory;

/** As much of memrefs as a program needs in order to print. */
final class MemRefOps {
  private static final Map<String, CoefficientType> PRINTERS = Map.of(
      "printMemrefI32", CoefficientType.integer(32), "printMemrefI64", CoefficientType.integer(64));

  private MemRefOps() {}

  static List<OpDef> all() {
    return List.of(
        fromTensor("bufferization.to_memref"),
        fromTensor("bufferization.to_buffer"),
        allocate("memref.alloca"),
        allocate("memref.alloc"),
        cast(),
        load(),
        store());
  }

  private static Type.MemRef memref(Op op, Type type) {
    return op.as(type, Type.MemRef.class, "a memref");
  }

  private static List<Integer> rankedShape(Op op, Type type) {
    List<Integer> shape = memref(op, type).shape();
    op.require(shape != null, "needs a memref of known rank");
    return requireNonNull(shape);
  }

  /** Returns the tensor type that a memref's contents have, which also bounds their size. */
  private static TensorType contents(Op op, Type type) {
    return new TensorType(rankedShape(op, type), memref(op, type).element(), "");
  }

  private static OpDef fromTensor(String name) {
    return new OpDef(name, 1, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.in().accept("read_only");
          p.colon(op);
          Type first = p.type();
          // LLVM 19 writes only the memref's type; LLVM 20 writes "tensor to memref".
          if (p.in().accept("to")) {
            p.check(op, 0, first);
            p.result(op, p.type());
          } else {
            p.result(op, first);
          }
        })
        .verify(op -> {
          TensorType tensor = op.tensor(op.type(0));
          op.requireType(
              "the memref's contents",
              contents(op, op.resultType()),
              new TensorType(tensor.shape(), tensor.element(), ""));
        })
        .lower((op, b) -> b.step(op)
            .effect()
            .emit(call -> new Memory(
                Types.shape(op.type(0)), call.cells(0).resized(call.cells(0).size()))));
  }

  private static OpDef allocate(String name) {
    return new OpDef(name, 0, 1)
        .syntax((p, op) -> {
          p.operands(op, "(", ")");
          p.colon(op);
          p.result(op, p.type());
        })
        .verify(op -> contents(op, op.resultType()))
        .lower((op, b) -> {
          TensorType type = contents(op, op.resultType());
          return b.step(op).effect().emit(call -> new Memory(type.shape(), Cells.zeros(type)));
        });
  }

  private static OpDef cast() {
    return new OpDef("memref.cast", 1, 1)
        .syntax(OpParser.conversion("to"))
        .verify(op -> {
          Type.MemRef from = memref(op, op.type(0));
          Type.MemRef to = memref(op, op.resultType());
          List<Integer> known = from.shape();
          op.require(
              from.element().equals(to.element())
                  && (known == null ? to.shape() != null : admits(to, known)),
              "cannot cast %s to %s",
              from,
              to);
        })
        .lower((op, b) -> b.step(op).effect().retaining().emit(call -> {
          List<Integer> shape = ((Memory) call.value(0)).shape();
          op.require(admits(memref(op, op.resultType()), shape), "is given the shape %s", shape);
          return call.value(0);
        }));
  }

  private static boolean admits(Type.MemRef type, List<Integer> shape) {
    List<Integer> due = type.shape();
    return due == null
        || (due.size() == shape.size()
            && IntStream.range(0, due.size())
                .allMatch(
                    i -> due.get(i) < 0 || shape.get(i) < 0 || due.get(i).equals(shape.get(i))));
  }

  private static OpDef load() {
    return new OpDef("memref.load", ANY, 1)
        .syntax((p, op) -> {
          Type type = TensorOps.parseAccess(p, op);
          p.result(op, p.at(op, () -> memref(op, type).element()));
        })
        .verify(op -> {
          TensorOps.verifyIndices(op, 1, rankedShape(op, op.type(0)));
          op.requireType("its result", op.resultType(), memref(op, op.type(0)).element());
        })
        .exposes(operand -> operand >= 1, "an index")
        .lower((op, b) -> b.step(op).effect().emit(call -> {
          var memory = (Memory) call.value(0);
          return memory.cells().get(TensorOps.position(op, call, 1, memory.shape()));
        }));
  }

  private static OpDef store() {
    return new OpDef("memref.store", ANY, 0)
        .syntax((p, op) -> {
          p.operand(op);
          p.in().expect(",");
          TensorOps.parseAccess(p, op);
        })
        .verify(op -> {
          TensorOps.verifyIndices(op, 2, rankedShape(op, op.type(1)));
          op.requireType("the element", op.type(0), memref(op, op.type(1)).element());
        })
        .exposes((op, operand) -> operand == 0
            ? "a value stored in a memref, from where it could be printed"
            : operand == 1 ? null : "an index")
        .lowerAll((op, b) -> {
          b.step(op).effect().emit(call -> {
            var memory = (Memory) call.value(1);
            memory.cells().set(TensorOps.position(op, call, 2, memory.shape()), call.value(0));
            return Kernel.NOTHING;
          });
          return List.of();
        });
  }

  /** Lowers a call of a function that has no body, which must be one of the runner's printers. */
  static void print(Op op, String callee, Lowering b) {
    op.require(
        op.results().isEmpty()
            && op.operands().size() == 1
            && op.type(0) instanceof Type.MemRef memref
            && memref.element().kind().equals(PRINTERS.get(callee)),
        "cannot run @%s: it has no body, and only @printMemrefI32(memref<*xi32>) and"
            + " @printMemrefI64(memref<*xi64>) are built in",
        callee);
    b.step("print", null, b.operands(op)).effect().emit(call -> {
      call.print(format((Memory) call.value(0)));
      return Kernel.NOTHING;
    });
  }

  /** Lays a memref out as MLIR's runner does. Java has no address to show, so it is 0x0. */
  private static String format(Memory memory) {
    List<Integer> shape = memory.shape();
    var text = new StringBuilder(
        "Unranked Memref base@ = 0x0 rank = %s offset = 0 sizes = %s strides = %s data = \n"
            .formatted(shape.size(), shape, Arrays.toString(Types.strides(shape))));
    append(text, memory.cells(), shape.isEmpty() ? List.of(1) : shape, 0, 0);
    return text.append('\n').toString();
  }

  private static void append(
      StringBuilder text, Cells cells, List<Integer> shape, int axis, int ordinal) {
    if (axis == shape.size()) {
      text.append(cells.words(0)[ordinal]);
      return;
    }
    String separator = (axis + 1 < shape.size() ? ", \n" : ", ") + " ".repeat(axis + 1);
    text.append('[');
    for (int i = 0; i < shape.get(axis); i++) {
      append(
          text.append(i == 0 ? "" : separator),
          cells,
          shape,
          axis + 1,
          ordinal * shape.get(axis) + i);
    }
    text.append(']');
  }
}
