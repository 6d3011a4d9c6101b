package org.polyring.ir.internal.dialect.polyring;

import java.util.List;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.syntax.OpParser;

/** {@code polyring.declassify}: the same value, which its author vouches is safe to show. */
public final class Declassify {
  private Declassify() {}

  public static OpDef definition() {
    return new OpDef("polyring.declassify", 1, 1)
        .syntax(OpParser::sameType)
        .verify(op -> op.sameType())
        .flow((op, operand) -> List.of())
        .lower((op, b) -> Bundles.holdsObjects(op.resultType())
            ? Bundles.map(b, op.resultType(), b.operands(op), each -> release(b, each.get(0)))
            : release(b, b.operand(op, 0)));
  }

  private static Node release(Lowering b, Node secret) {
    return b.step("declassify", secret.type(), secret)
        .inEitherForm()
        .retaining()
        .declassifying()
        .emit(call -> call.value(0));
  }
}
