package org.polyring.ir.internal.dialect.lwe;

import java.util.List;
import java.util.function.Function;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.netlist.Reading;

/** Emits the steps of a cggi function, which add gates to a netlist. */
public final class NetlistSteps {
  private NetlistSteps() {}

  /** Returns how the function that an op is compiled for is read. */
  public static Reading reading(Op op, Lowering b) {
    Reading reading = b.context(Reading.class);
    if (reading == null) {
      throw op.refusal(
          "needs the ciphertexts of CGGI, with a constant_coefficient_encoding, and runs only through Program.compileEncrypted");
    }
    return reading;
  }

  /** Refuses an op that has a meaning only in HEIR's data type Bool. */
  public static void requireBits(Op op, Lowering b) {
    op.require(!reading(op, b).words(), "works on bits, but this function's ciphertexts are words");
  }

  /** Emits a step that works out each element of an op's result. An operand that is no tensor serves all. */
  public static Node map(Op op, Lowering b, Function<Lane, Object> element) {
    return map(op, b, 0, element);
  }

  /** The same, for one of several results. */
  public static Node map(Op op, Lowering b, int result, Function<Lane, Object> element) {
    Reading reading = reading(op, b);
    ValueType type = op.resultTypes().get(result);
    for (ValueType operand : op.operandTypes()) {
      op.require(
          !(operand instanceof RankedTensorType) || Types.sameShape(operand, type),
          "needs one shape throughout, but found %s and %s",
          operand,
          type);
    }
    return b.step(op.name(), type, b.operands(op))
        .detail(List.of(op.attributes(), result))
        .inContext()
        .partial()
        .emit(call -> type instanceof RankedTensorType tensor
            ? Cells.ofElements(
                tensor.element(), tensor.size(), i -> element.apply(new Lane(op, reading, call, i)))
            : element.apply(new Lane(op, reading, call, 0)));
  }
}
