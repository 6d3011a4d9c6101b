package org.polyring.ir.internal.dialect.debug;

import java.util.List;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;

/** HEIR's {@code debug.validate}, a hook for a debugger. Evaluation has no secret, so it does nothing. */
public final class ValidateOp {
  private ValidateOp() {}

  public static Dialect dialect() {
    return new Dialect("debug")
        .ops(List.of(new OpDef("debug.validate", 1, 0)
            .syntax((p, op) -> {
              p.operand(op);
              p.typeOfOperands(op);
            })
            .verify(op -> op.string("name"))
            .lowerAll((op, b) -> List.of())));
  }
}
