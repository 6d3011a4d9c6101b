package org.polyring.ir.internal.dialect.memref;

import static java.util.Objects.requireNonNull;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.tensor.TensorOps;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.lower.Emitter;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.MemRefType;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Values.Memory;

/** Mutable memory of static shape, in the default layout. */
public final class MemRefOps {
  private MemRefOps() {}

  /** Returns the memref dialect, with the bufferization ops that lead into and out of it. */
  public static Dialect dialect() {
    return new Dialect("memref")
        .ops(List.of(
            fromTensor("bufferization.to_memref"),
            fromTensor("bufferization.to_buffer"),
            toTensor()))
        .ops(List.of(
            allocate("memref.alloca"),
            allocate("memref.alloc"),
            release(),
            cast(),
            copy(),
            load(),
            store()))
        .ops(GlobalOps.all());
  }

  private static MemRefType memref(Op op, ValueType type) {
    return op.as(type, MemRefType.class, "a memref");
  }

  private static List<Integer> rankedShape(Op op, ValueType type) {
    List<Integer> shape = memref(op, type).shape();
    op.require(shape != null, "needs a memref of known rank");
    return requireNonNull(shape);
  }

  /** Returns the tensor type that a memref's contents have, which also bounds their size. */
  static RankedTensorType contents(Op op, ValueType type) {
    return new RankedTensorType(rankedShape(op, type), memref(op, type).element(), "");
  }

  private static OpDef fromTensor(String name) {
    return new OpDef(name, 1, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.in().accept("read_only");
          p.colon(op);
          ValueType first = p.type();
          // LLVM 19 writes only the memref's type; LLVM 20 writes "tensor to memref".
          if (p.in().accept("to")) {
            p.check(op, 0, first);
            p.result(op, p.type());
          } else {
            p.result(op, first);
          }
        })
        .verify(op -> {
          RankedTensorType tensor = op.tensor(op.type(0));
          op.requireType(
              "the memref's contents",
              contents(op, op.resultType()),
              new RankedTensorType(tensor.shape(), tensor.element(), ""));
        })
        .lower((op, b) -> b.step(op)
            .effect()
            .emit(call -> new Memory(
                Types.shape(op.type(0)), call.cells(0).resized(call.cells(0).size()))));
  }

  private static OpDef toTensor() {
    return new OpDef("bufferization.to_tensor", 1, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.in().accept("restrict");
          p.in().accept("writable");
          ValueType type = p.typeOfOperands(op);
          p.result(op, p.in().accept("to") ? p.type() : p.at(op, () -> contents(op, type)));
        })
        .verify(op -> op.requireType("its result", op.resultType(), contents(op, op.type(0))))
        .lower((op, b) -> b.step(op).effect().retaining().emit(call -> {
          Cells cells = ((Memory) call.value(0)).cells();
          return Cells.ofElements(cells.element(), cells.size(), i -> stored(op, cells, i));
        }));
  }

  private static Object stored(Op op, Cells cells, int position) {
    Object element = cells.get(position);
    op.require(!element.equals(Cells.UNDEFINED), "reads an element that nothing has stored");
    return element;
  }

  /** The garbage collector does the work. */
  private static OpDef release() {
    return new OpDef("memref.dealloc", 1, 0)
        .syntax((p, op) -> {
          p.operand(op);
          p.typeOfOperands(op);
        })
        .verify(op -> memref(op, op.type(0)))
        .lowerAll((op, b) -> List.of());
  }

  private static OpDef copy() {
    return new OpDef("memref.copy", 2, 0)
        .syntax((p, op) -> {
          p.operands(op);
          p.colon(op);
          p.check(op, 0, p.type());
          p.in().expect("to");
          p.check(op, 1, p.type());
        })
        .verify(op -> op.requireType(
            "its target's contents", contents(op, op.type(1)), contents(op, op.type(0))))
        .exposes(
            operand -> operand == 0, "a value stored in a memref, from where it could be printed")
        .lowerAll((op, b) -> {
          b.step(op).effect().emit(call -> {
            Cells source = ((Memory) call.value(0)).cells();
            ((Memory) call.value(1)).cells().copy(0, source, 0, source.size());
            return Kernel.NOTHING;
          });
          return List.of();
        });
  }

  private static Emitter access(Op op, Lowering b, boolean writes) {
    ValueType type = op.type(writes ? 1 : 0);
    Emitter step = Bundles.holdsObjects(memref(op, type).element())
        ? b.step(op).effect().retaining()
        : b.step(op).effect();
    return rankedShape(op, type).contains(-1)
        ? step
        : TensorOps.access(step, contents(op, type), writes);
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
          RankedTensorType type = contents(op, op.resultType());
          return b.step(op).effect().emit(call -> new Memory(type.shape(), Cells.zeros(type)));
        });
  }

  private static OpDef cast() {
    return new OpDef("memref.cast", 1, 1)
        .syntax(OpParser.conversion("to"))
        .verify(op -> {
          MemRefType from = memref(op, op.type(0));
          MemRefType to = memref(op, op.resultType());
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

  private static boolean admits(MemRefType type, List<Integer> shape) {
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
          ValueType type = TensorOps.parseAccess(p, op);
          p.result(op, p.at(op, () -> memref(op, type).element()));
        })
        .verify(op -> {
          TensorOps.verifyIndices(op, 1, rankedShape(op, op.type(0)));
          op.requireType("its result", op.resultType(), memref(op, op.type(0)).element());
        })
        .exposes(operand -> operand >= 1, "an index")
        .lower((op, b) -> access(op, b, false).emit(call -> {
          var memory = (Memory) call.value(0);
          return stored(op, memory.cells(), TensorOps.position(op, call, 1, memory.shape()));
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
          access(op, b, true).emit(call -> {
            var memory = (Memory) call.value(1);
            memory.cells().set(TensorOps.position(op, call, 2, memory.shape()), call.value(0));
            return Kernel.NOTHING;
          });
          return List.of();
        });
  }
}
