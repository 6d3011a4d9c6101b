package org.polyring.ir.internal.dialect.polynomial;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.TreeMap;
import org.polyring.CoefficientType;
import org.polyring.IntPolynomial;
import org.polyring.Poly;
import org.polyring.PreparedPoly;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.polynomial.PolynomialAttributes.FloatPolynomial;
import org.polyring.ir.internal.dialect.polynomial.PolynomialAttributes.TypedPolynomial;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.lower.Emitter;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Attributes.Dense;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.EngineSpace;
import org.polyring.ir.internal.value.EntrySpace;
import org.polyring.ir.internal.value.Space;

/** The polynomial dialect's constants and ring arithmetic. */
public final class RingOps {
  private static final String MULTIPLY = "multiply";

  private interface Arithmetic {
    Node emit(Lowering b, Space space, Node x, Node y);
  }

  private RingOps() {}

  static List<OpDef> all() {
    return List.of(
        constant(),
        binary("add", RingOps::add),
        binary("sub", RingOps::subtract),
        binary("mul", RingOps::multiply),
        multiplyScalar(),
        monomial(),
        multiplyMonomial());
  }

  /** Returns the type of a polynomial, or of the elements of a tensor of them. */
  static PolynomialType polynomials(Op op, ValueType type) {
    return op.polynomial(Types.element(type));
  }

  public static void requireCoefficientForm(Op op, PolynomialType type) {
    op.require(type.form() == Form.COEFF, "needs coefficient form, but found eval form");
  }

  /** HEIR wants the coefficient type itself. LLVM, which lacks HEIR's types, takes any integer. */
  static void requireScalar(Op op, ValueType scalar, PolynomialType type) {
    boolean anyInteger = Types.limbs(type.ring().coefficientType()).isEmpty()
        && scalar instanceof ScalarType given
        && given.kind() instanceof CoefficientType.Int;
    if (!anyInteger) {
      op.requireType("the scalar type", scalar, Types.coefficient(type));
    }
  }

  private static OpDef constant() {
    return new OpDef("polynomial.constant", 0, 1)
        .syntax((p, op) -> {
          String kind = p.in().peek();
          Object value = p.in().accept("int") || p.in().accept("float")
              ? p.attributes().body("#polynomial.typed_" + kind + "_polynomial", op.offset())
              : p.attributes().withRepeatedType(p.attributes().attribute());
          p.set(op, "value", value);
          p.dictionary(op);
          p.result(op, p.at(op, () -> value(op)).type());
        })
        .verify(op -> op.requireType(
            "its result", op.polynomial(op.resultType()), value(op).type()))
        .lower((op, b) -> literal(b, op.resultType(), value(op).literal()));
  }

  private static TypedPolynomial value(Op op) {
    return op.attribute("value", TypedPolynomial.class, "a typed polynomial");
  }

  private static Node literal(Lowering b, ValueType type, Object literal) {
    Space space = b.space(type);
    return b.step("literal", type).detail(literal).emit(call -> {
      if (literal instanceof Dense residues) {
        return space.fromEntries(transposed(residues.cells(), space));
      }
      if (!(literal instanceof FloatPolynomial reals)) {
        return space.fromLiteral((IntPolynomial) literal);
      }
      if (reals.chebyshev()) {
        throw new IllegalArgumentException(
            "a Chebyshev series can only be given to polynomial.eval");
      }
      return space.isReal()
          ? ((EntrySpace) space).fromReals(reals.terms())
          : space.fromLiteral(whole(reals));
    });
  }

  /** Turns a row of residues for each limb into an RNS value for each entry, and pads with zeros. */
  private static Cells transposed(Cells rows, Space space) {
    Cells entries = Cells.zeros(Types.coefficient(space.type()), space.degree());
    int columns = rows.size() / space.moduli().size();
    for (int i = 0; i < rows.size(); i++) {
      int limb = i / columns;
      entries.setInteger(
          limb, i % columns, rows.integer(0, i).mod(space.moduli().get(limb)));
    }
    return entries;
  }

  static IntPolynomial whole(FloatPolynomial reals) {
    var terms = new TreeMap<Integer, BigInteger>();
    reals.terms().forEach((exponent, value) -> {
      if (value % 1 != 0) {
        throw new IllegalArgumentException(
            "coefficient " + exponent + " is no integer, so it needs a float type");
      }
      terms.put(exponent, new BigDecimal(value).toBigInteger());
    });
    return IntPolynomial.of(terms);
  }

  private static OpDef binary(String name, Arithmetic arithmetic) {
    return new OpDef("polynomial." + name, 2, 1)
        .syntax(OpParser::sameType)
        .verify(op -> polynomials(op, op.sameType()))
        .lower((op, b) -> Bundles.map(
            b,
            op.resultType(),
            b.operands(op),
            elements -> NttOps.pointwise(
                b,
                elements,
                xy -> arithmetic.emit(b, b.space(xy.get(0).type()), xy.get(0), xy.get(1)))));
  }

  private static Node add(Lowering b, Space space, Node x, Node y) {
    return b.step("add", space.type(), x, y)
        .linear()
        .fusing(
            MULTIPLY,
            call -> space.multiplyAdd(call.value(0), call.value(1), call.value(2), call.out()))
        .emit(call -> space.add(call.value(0), call.value(1), call.out()));
  }

  private static Node subtract(Lowering b, Space space, Node x, Node y) {
    return b.step("subtract", space.type(), x, y)
        .linear()
        .emit(call -> space.subtract(call.value(0), call.value(1), call.out()));
  }

  private static Node multiply(Lowering b, Space space, Node x, Node y) {
    if (x.isConstant() != y.isConstant()
        && space instanceof EngineSpace engine
        && engine.ring().hasDegree()
        && !engine.ring().hasNtt()) {
      // The transforms of such a ring stay inside the engine, so it prepares the constant itself.
      Node prepared = b.step("prepare", null, List.of(x.isConstant() ? x : y))
          .emit(call -> ((Poly) call.value(0)).prepare());
      return b.step("multiply-prepared", space.type(), x.isConstant() ? y : x, prepared)
          .buffered()
          .emit(call ->
              ((Poly) call.value(0)).multiply((PreparedPoly) call.value(1), (Poly) call.out()));
    }
    Emitter step = b.step(MULTIPLY, space.type(), x, y).product();
    // Without f, a product may pass the degree limit.
    return (space.degree() < 0 ? step.partial() : step)
        .emit(call -> space.multiply(call.value(0), call.value(1), call.out()));
  }

  private static OpDef multiplyScalar() {
    return new OpDef("polynomial.mul_scalar", 2, 1)
        .syntax((p, op) -> {
          p.operands(op);
          p.colon(op);
          p.typesOfOperands(op);
          p.result(op, op.type(0));
        })
        .verify(op -> {
          op.requireType("its result", op.resultType(), op.type(0));
          op.requireType("the scalar", op.type(1), Types.coefficient(polynomials(op, op.type(0))));
        })
        .lower((op, b) -> Bundles.map(
            b,
            op.resultType(),
            List.of(b.operand(op, 0)),
            elements -> NttOps.pointwise(b, elements, operands -> {
              Space space = b.space(operands.get(0).type());
              return b.step("scale", space.type(), operands.get(0), b.operand(op, 1))
                  .linear()
                  .emit(call -> space.scale(call.value(0), call.cells(1), call.out()));
            })));
  }

  private static OpDef monomial() {
    return new OpDef("polynomial.monomial", 2, 1)
        .verify(op -> {
          requireScalar(op, op.type(0), op.polynomial(op.resultType()));
          op.requireType("the degree", op.type(1), Types.INDEX);
        })
        .exposes(operand -> operand == 1, "a monomial's degree")
        .lower((op, b) -> {
          requireCoefficientForm(op, op.polynomial(op.resultType()));
          Node constant = EntryOps.fromEntries(b, op.resultType(), b.operand(op, 0));
          return shift(op, b, constant);
        });
  }

  private static OpDef multiplyMonomial() {
    return new OpDef("polynomial.monic_monomial_mul", 2, 1)
        .verify(op -> {
          op.requireType("its result", op.resultType(), op.type(0));
          requireCoefficientForm(op, polynomials(op, op.type(0)));
          op.requireType("the degree", op.type(1), Types.INDEX);
        })
        .exposes(operand -> operand == 1, "a monomial's degree")
        .lower((op, b) -> Bundles.map(
            b,
            op.resultType(),
            List.of(b.operand(op, 0)),
            elements -> shift(op, b, elements.get(0))));
  }

  private static Node shift(Op op, Lowering b, Node polynomial) {
    Space space = b.space(polynomial.type());
    return b.step("shift", space.type(), polynomial, b.operand(op, 1))
        .buffered()
        .partial()
        .emit(call -> {
          op.require(call.word(1) >= 0, "needs a degree that is not negative");
          return space.shift(call.value(0), call.word(1), call.out());
        });
  }
}
