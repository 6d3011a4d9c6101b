package org.polyring.ir.internal.dialect.arith;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.lower.Emitter;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.run.WordKernel;

/** Emits an op that treats each element alike, on words where its types allow. */
final class Elementwise {
  private Elementwise() {}

  /** {@code wide} serves integers of more than 64 bits. */
  static Node emit(Op op, Emitter step, WordKernel words, Kernel wide) {
    boolean inWords =
        Types.isWord(Types.element(op.type(0))) && Types.isWord(Types.element(op.resultType()));
    return inWords ? emit(op, step, words) : step.emit(wide);
  }

  static Node emit(Op op, Emitter step, WordKernel words) {
    int unused = unusedBits(op.resultType());
    return onScalars(op, step, words).emit(call -> {
      long[] a = call.cells(0).words(0);
      long[] b = call.cells(call.count() - 1).words(0);
      Cells result = Cells.zeros(op.resultType());
      Arrays.setAll(result.words(0), i -> words.apply(a[i], b[i], 0) << unused >> unused);
      return result;
    });
  }

  /** Makes the step work on registers, if its result lies in one. */
  static Emitter onScalars(Op op, Emitter step, WordKernel words) {
    return Types.isWord(op.resultType())
        ? step.action(new Action.Word(words, unusedBits(op.resultType())))
        : step;
  }

  private static int unusedBits(ValueType type) {
    CoefficientType kind = requireNonNull(Types.kind(type));
    return kind instanceof Real ? 0 : Long.SIZE - Types.width(kind);
  }
}
