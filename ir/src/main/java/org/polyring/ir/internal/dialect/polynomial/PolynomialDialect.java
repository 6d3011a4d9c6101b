package org.polyring.ir.internal.dialect.polynomial;

import java.util.List;
import java.util.Map;
import org.polyring.RingAttr;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.syntax.AttributeParser;
import org.polyring.ir.internal.syntax.Fields;

/** The polynomial dialect, in LLVM's spelling and in HEIR's. */
public final class PolynomialDialect {
  private PolynomialDialect() {}

  public static Dialect dialect() {
    return PolynomialAttributes.addTo(new Dialect("polynomial"))
        .closed()
        .type("!polynomial.polynomial", PolynomialDialect::type)
        .ops(RingOps.all())
        .ops(EntryOps.all())
        .ops(NttOps.all())
        .ops(ConversionOps.all())
        .ops(List.of(EvalOp.definition()));
  }

  private static ValueType type(AttributeParser p, int offset) {
    var fields = new Fields(
        p.in(),
        "a polynomial type",
        Map.of("ring", p.rings()::ring, "form", () -> Fields.keyword(p.in(), Form.class)));
    RingAttr ring = fields.get("ring", RingAttr.class);
    return p.at(offset, () -> new PolynomialType(ring, fields.get("form", Form.class, Form.COEFF)));
  }
}
