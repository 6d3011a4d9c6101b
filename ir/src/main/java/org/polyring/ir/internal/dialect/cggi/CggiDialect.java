package org.polyring.ir.internal.dialect.cggi;

import java.util.ArrayList;
import java.util.List;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.syntax.AttributeParser;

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
        .ops(WordOps.all())
        .ops(CompareOps.all())
        .ops(List.of(ConstantOp.definition()));
  }

  private static Items gates(AttributeParser p) {
    var codes = new ArrayList<Object>();
    p.in().expect("<");
    p.in().list(">", () -> codes.add(p.rings().integer()));
    return new Items(codes);
  }
}
