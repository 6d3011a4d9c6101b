package org.polyring.ir.internal.dialect.polynomial;

import java.util.List;
import org.polyring.CoefficientType;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Space;

/** The polynomial dialect's ops that move between a polynomial and its entries. */
final class EntryOps {
  private EntryOps() {}

  static List<OpDef> all() {
    return List.of(fromTensor(), toTensor(), leadingTerm());
  }

  private static OpDef fromTensor() {
    return new OpDef("polynomial.from_tensor", 1, 1)
        .syntax(OpParser.conversion("->")
            .andThen((p, op) -> p.early(op, () -> op.polynomial(op.resultType()))))
        .verify(op -> {
          RankedTensorType tensor = op.tensor(op.type(0));
          PolynomialType type = op.polynomial(op.resultType());
          RingOps.requireScalar(op, tensor.element(), type);
          int degree = Types.degree(type.ring());
          op.require(
              degree < 0 || (tensor.shape().size() == 1 && tensor.size() <= degree),
              "needs one axis of at most %s entries, but found %s",
              degree,
              tensor);
          CoefficientType coefficient = type.ring().coefficientType();
          op.require(
              Types.width(op.scalars(tensor, CoefficientType.class, "scalars"))
                  <= Types.width(coefficient),
              "has entries of type %s, which is wider than the coefficient type %s",
              tensor.element(),
              coefficient);
        })
        .lower((op, b) -> fromEntries(b, op.resultType(), b.operand(op, 0)));
  }

  static Node fromEntries(Lowering b, ValueType type, Node entries) {
    Space space = b.space(type);
    space.length(Types.size(entries.type())); // Refuses before a constant tensor is built.
    return b.step("import", type, entries).emit(call -> space.fromEntries(call.cells(0)));
  }

  private static OpDef toTensor() {
    return new OpDef("polynomial.to_tensor", 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> {
          RankedTensorType tensor = op.tensor(op.resultType());
          PolynomialType type = op.polynomial(op.type(0));
          RingOps.requireScalar(op, tensor.element(), type);
          int degree = Types.degree(type.ring());
          op.require(
              degree < 0 || tensor.shape().equals(List.of(degree)),
              "needs one axis of exactly %s entries, but found %s",
              degree,
              tensor);
        })
        .lower((op, b) -> toEntries(op, b, b.operand(op, 0)));
  }

  /** Returns a polynomial's entries, as the tensor that is an op's result. */
  static Node toEntries(Op op, Lowering b, Node polynomial) {
    RankedTensorType tensor = op.tensor(op.resultType());
    Space space = readable(op, b.space(polynomial.type()), tensor.element());
    return b.step("export", tensor, polynomial).partial().emit(call -> {
      Cells entries = call.scratch(space.entries(call.value(0)));
      op.require(entries.size() <= tensor.size(), "is given a polynomial too long for %s", tensor);
      return space.convert(entries, tensor.element(), tensor.size());
    });
  }

  private static Space readable(Op op, Space space, ValueType element) {
    op.require(
        !space.isReal() || element.equals(Types.coefficient(space.type())),
        "cannot give float coefficients as %s",
        element);
    return space;
  }

  private static void verifyLeadingTerm(Op op) {
    PolynomialType type = op.polynomial(op.type(0));
    op.requireType("the degree", op.resultType(), Types.INDEX);
    RingOps.requireScalar(op, op.resultTypes().get(1), type);
    RingOps.requireCoefficientForm(op, type);
  }

  private static OpDef leadingTerm() {
    return new OpDef("polynomial.leading_term", 1, 2)
        .syntax((p, op) -> {
          p.operand(op);
          p.typeOfOperands(op);
          p.in().expect("->");
          p.in().expect("(");
          p.result(op, p.type());
          p.in().expect(",");
          p.result(op, p.type());
          p.in().expect(")");
          p.early(op, () -> verifyLeadingTerm(op));
        })
        .verify(EntryOps::verifyLeadingTerm)
        .exposes(operand -> true, "the operand of leading_term, whose time shows the degree")
        .lowerAll((op, b) -> {
          ValueType scalar = op.resultTypes().get(1);
          Space space = readable(op, b.space(op.type(0)), scalar);
          return b.results(op, b.step(op).emit(call -> {
            Cells entries = space.entries(call.value(0));
            int degree = Math.max(entries.size() - 1, 0);
            while (degree > 0 && entries.isZero(degree)) {
              degree--;
            }
            Cells leading = entries.size() == 0 ? entries : (Cells) entries.get(degree);
            return new Object[] {Cells.index(degree), space.convert(leading, scalar, 1)};
          }));
        });
  }
}
