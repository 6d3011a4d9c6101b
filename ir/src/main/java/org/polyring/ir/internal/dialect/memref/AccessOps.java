package org.polyring.ir.internal.dialect.memref;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.tensor.TensorOps;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.lower.Emitter;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Memory;

/** Loads and stores of one element, which the affine dialect shares. */
public final class AccessOps {
  private AccessOps() {}

  static List<OpDef> all() {
    return List.of(
        loading("memref.load", TensorOps::parseAccess, op -> verifyIndices(op, 0))
            .lower((op, b) -> load(op, b, b.operands(op))),
        storing("memref.store", TensorOps::parseAccess, op -> verifyIndices(op, 1))
            .lowerAll((op, b) -> store(op, b, b.operands(op))));
  }

  private static void verifyIndices(Op op, int memref) {
    TensorOps.verifyIndices(op, memref + 1, shape(op, memref));
  }

  /** Returns the shape of an operand, which must be a memref of known rank. */
  public static List<Integer> shape(Op op, int memref) {
    return MemRefOps.rankedShape(op, op.type(memref));
  }

  private static ValueType element(Op op, int memref) {
    return MemRefOps.memref(op, op.type(memref)).element();
  }

  /**
   * Defines a load, all but its lowering.
   *
   * @param place reads {@code %memref[indices] : type}
   * @param indices checks the indices
   */
  public static OpDef loading(String name, BiConsumer<OpParser, Op> place, Consumer<Op> indices) {
    return new OpDef(name, ANY, 1)
        .syntax((p, op) -> {
          place.accept(p, op);
          p.result(op, p.at(op, () -> element(op, 0)));
        })
        .verify(
            indices.andThen(op -> op.requireType("its result", op.resultType(), element(op, 0))))
        .exposes(operand -> operand >= 1, "an index");
  }

  /** Defines a store, as {@link #loading} does a load. */
  public static OpDef storing(String name, BiConsumer<OpParser, Op> place, Consumer<Op> indices) {
    return new OpDef(name, ANY, 0)
        .syntax((p, op) -> {
          p.operand(op);
          p.in().expect(",");
          place.accept(p, op);
        })
        .verify(indices.andThen(op -> op.requireType("the element", op.type(0), element(op, 1))))
        .exposes((op, operand) -> operand == 0
            ? "a value stored in a memref, from where it could be printed"
            : operand == 1 ? null : "an index");
  }

  /** Lowers a load, given the memref and then the indices. */
  public static Node load(Op op, Lowering b, List<Node> inputs) {
    return access(op, b.step(op.name(), op.resultType(), inputs), 0).emit(call -> {
      var memory = (Memory) call.value(0);
      return MemRefOps.stored(op, memory.cells(), place(op, call, 0));
    });
  }

  /** Lowers a store, given the element, the memref and then the indices. */
  public static List<Node> store(Op op, Lowering b, List<Node> inputs) {
    access(op, b.step(op.name(), null, inputs), 1).emit(call -> {
      ((Memory) call.value(1)).cells().set(place(op, call, 1), call.value(0));
      return Kernel.NOTHING;
    });
    return List.of();
  }

  private static Emitter access(Op op, Emitter step, int memref) {
    ValueType element = element(op, memref);
    return TensorOps.access(
        Bundles.holdsObjects(element) ? step.effect().retaining() : step.effect(),
        shape(op, memref),
        element,
        /* writes= */ memref == 1);
  }

  private static int place(Op op, Call call, int memref) {
    var memory = (Memory) call.value(memref);
    return memory.place(TensorOps.position(op, call, memref + 1, memory.shape()));
  }
}
