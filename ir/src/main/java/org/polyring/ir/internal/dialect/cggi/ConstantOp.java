package org.polyring.ir.internal.dialect.cggi;

import static org.polyring.ir.internal.dialect.cggi.OpForms.bits;
import static org.polyring.ir.internal.dialect.cggi.OpForms.named;
import static org.polyring.ir.internal.dialect.cggi.OpForms.verifyCiphertexts;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.CoefficientType;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.NetlistSteps;
import org.polyring.ir.internal.model.Attributes.Dense;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;

/** {@code cggi.create_trivial}: a clear value as a ciphertext, or a tensor of them. */
final class ConstantOp {
  private ConstantOp() {}

  static OpDef definition() {
    return named("create_trivial", 0)
        .verify(op -> {
          verifyCiphertexts(op);
          op.require(op.has("value"), "needs the attribute 'value'");
          if (!(op.attributes().get("value") instanceof Dense)) {
            values(op);
          }
        })
        .lower((op, b) -> {
          List<IntegerLiteral> values = values(op);
          return NetlistSteps.map(op, b, lane -> {
            IntegerLiteral value = values.get(values.size() == 1 ? 0 : lane.index());
            return lane.constant(bits(value), value.width(), lane.width());
          });
        });
  }

  /** Returns one value for all elements, or one for each. */
  private static List<IntegerLiteral> values(Op op) {
    Object given = op.attributes().get("value");
    if (!(given instanceof Items || given instanceof Dense)) {
      return List.of(op.attribute("value", IntegerLiteral.class, "an integer or a list of them"));
    }
    List<IntegerLiteral> values = given instanceof Dense dense
        ? literals(op, dense)
        : op.items("value", IntegerLiteral.class, "an integer or a list of them");
    op.require(
        values.size() == Types.size(op.resultType()),
        "needs a value for each of its %s elements, but has %s",
        Types.size(op.resultType()),
        values.size());
    return values;
  }

  private static List<IntegerLiteral> literals(Op op, Dense dense) {
    String type =
        op.scalars(dense.type(), CoefficientType.Int.class, "integers").toString();
    op.require(
        dense.type().size() == Types.size(op.resultType()), "needs a value for each element");
    Cells cells = dense.cells();
    return IntStream.range(0, cells.size())
        .mapToObj(i -> IntegerLiteral.of(cells.integer(0, i), type))
        .toList();
  }
}
