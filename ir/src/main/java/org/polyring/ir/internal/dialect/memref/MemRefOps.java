package org.polyring.ir.internal.dialect.memref;

import static java.util.Objects.requireNonNull;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.util.List;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.tensor.Window;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.MemRefType;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Strided;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Memory;

/** Mutable memory, and views into it. */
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
            subview()))
        .ops(AccessOps.all())
        .ops(GlobalOps.all());
  }

  static MemRefType memref(Op op, ValueType type) {
    return op.as(type, MemRefType.class, "a memref");
  }

  static List<Integer> rankedShape(Op op, ValueType type) {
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
          Cells cells = ((Memory) call.value(0)).read();
          return Cells.ofElements(cells.element(), cells.size(), i -> stored(op, cells, i));
        }));
  }

  static Object stored(Op op, Cells cells, int position) {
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
        .verify(op -> op.require(
            memref(op, op.type(0)).element().equals(memref(op, op.type(1)).element())
                && Types.compatible(rankedShape(op, op.type(0)), rankedShape(op, op.type(1))),
            "needs its target's contents to be those of %s, but found %s",
            op.type(0),
            op.type(1)))
        .exposes(
            operand -> operand == 0, "a value stored in a memref, from where it could be printed")
        .lowerAll((op, b) -> {
          b.step(op).effect().emit(call -> {
            var source = (Memory) call.value(0);
            var target = (Memory) call.value(1);
            op.require(
                source.shape().equals(target.shape()),
                "is given the shapes %s and %s",
                source.shape(),
                target.shape());
            target.write(call.scratch(source.read()));
            return Kernel.NOTHING;
          });
          return List.of();
        });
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
    return due == null || Types.compatible(due, shape);
  }

  private static OpDef subview() {
    return new OpDef("memref.subview", ANY, 1)
        .syntax((p, op) -> {
          Window.parse(p, op);
          p.check(op, 0, p.type());
          p.in().expect("to");
          p.result(op, p.type());
        })
        .verify(op -> {
          op.requireType(
              "its result's elements",
              memref(op, op.resultType()).element(),
              memref(op, op.type(0)).element());
          window(op).verifyLayout(layout(op, op.type(0)), layout(op, op.resultType()));
        })
        .exposes(operand -> operand >= 1, "an index")
        .lower((op, b) -> {
          Window window = window(op);
          return b.step(op)
              .effect()
              .retaining()
              .emit(call -> window.of((Memory) call.value(0), call));
        });
  }

  private static Window window(Op op) {
    return new Window(op, 1, rankedShape(op, op.type(0)), rankedShape(op, op.resultType()));
  }

  private static Strided layout(Op op, ValueType type) {
    Strided written = memref(op, type).layout();
    return written == null ? Strided.rowMajor(rankedShape(op, type)) : written;
  }
}
