package org.polyring.ir.internal.dialect.cggi;

import java.util.ArrayList;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.syntax.AttributeParser;
import org.polyring.ir.internal.syntax.OpParser;

/** HEIR's cggi dialect, for TFHE. */
public final class CggiDialect {
  private static final String GATES = "#cggi.cggi_bool_gates";

  private CggiDialect() {}

  public static Dialect dialect() {
    return new Dialect("cggi")
        .attribute(GATES, (p, offset) -> gates(p))
        .property("gates", GATES)
        .ops(GateOps.all())
        .ops(TableOps.all())
        .ops(WordOps.all());
  }

  private static Items gates(AttributeParser p) {
    var codes = new ArrayList<Object>();
    p.in().expect("<");
    p.in().list(">", () -> codes.add(p.rings().integer()));
    return new Items(codes);
  }

  /** The syntax {@code %a, %b {...}}, and then {@code : C} or {@code : (A, B) -> R}. */
  static void syntax(OpParser p, Op op) {
    p.operands(op);
    types(p, op);
  }

  static void types(OpParser p, Op op) {
    p.colon(op);
    if (p.in().at("(")) {
      p.signature(op);
    } else {
      p.result(op, p.type());
      p.checkFrom(op, 0, op.resultType());
    }
  }
}
