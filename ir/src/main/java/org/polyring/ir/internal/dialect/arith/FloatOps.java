package org.polyring.ir.internal.dialect.arith;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.model.Reals;

/** The arith dialect's float arithmetic. It works in doubles, and rounds each result. */
final class FloatOps {
  private FloatOps() {}

  static List<OpDef> all() {
    return List.of(
        real("addf", 2, Double::sum),
        real("subf", 2, (a, b) -> a - b),
        real("mulf", 2, (a, b) -> a * b),
        real("divf", 2, (a, b) -> a / b),
        real("remf", 2, (a, b) -> a % b),
        real("negf", 1, (a, same) -> -a),
        real("maximumf", 2, Math::max),
        real("minimumf", 2, Math::min),
        real("maxnumf", 2, skippingNaN(Math::max)),
        real("minnumf", 2, skippingNaN(Math::min)));
  }

  private static DoubleBinaryOperator skippingNaN(DoubleBinaryOperator choice) {
    return (a, b) -> choice.applyAsDouble(Double.isNaN(a) ? b : a, Double.isNaN(b) ? a : b);
  }

  private static OpDef real(String name, int operands, DoubleBinaryOperator function) {
    return new OpDef("arith." + name, operands, 1)
        .syntax(ArithOps::parseWithFlags)
        .verify(op -> op.scalars(op.sameType(), Real.class, "floats"))
        .lower((op, b) -> {
          Real type = op.scalars(op.resultType(), Real.class, "floats");
          return Elementwise.emit(op, b.step(op), (x, y, z) -> {
            double exact =
                function.applyAsDouble(Double.longBitsToDouble(x), Double.longBitsToDouble(y));
            return Double.doubleToLongBits(Reals.round(exact, type));
          });
        });
  }
}
