package org.polyring.ir.internal.dialect.polynomial;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.polyring.CoefficientType.Int;
import org.polyring.CoefficientType.Real;
import org.polyring.CoefficientType.Rns;
import org.polyring.IntPolynomial;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.PolynomialParser;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.modarith.Residues;
import org.polyring.ir.internal.model.Attributes;
import org.polyring.ir.internal.model.Attributes.Dense;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.syntax.AttributeParser;
import org.polyring.ir.internal.syntax.Fields;
import org.polyring.ir.internal.value.Roots;

/** The attributes of the polynomial dialect, and their syntax. */
public final class PolynomialAttributes {
  /** Float coefficients, of the powers of x or of the Chebyshev polynomials. */
  public record FloatPolynomial(SortedMap<Integer, Double> terms, boolean chebyshev) {}

  /**
   * A polynomial with a type.
   *
   * @param literal an IntPolynomial, a FloatPolynomial, or the Dense residues of an RNS polynomial
   * @param hasTerms whether any term was written, even a zero one
   */
  public record TypedPolynomial(Object literal, boolean hasTerms, ValueType type)
      implements Attributes.Typed {
    @Override
    public ValueType ownType() {
      return type;
    }
  }

  /** A root of unity, given as an IntegerLiteral or as Residues, and its claimed order. */
  public record Root(Object value, BigInteger order) {}

  private PolynomialAttributes() {}

  static Dialect addTo(Dialect dialect) {
    return dialect
        .attribute("#polynomial.ring", (p, offset) -> p.rings().ringBody())
        .attribute(
            "#polynomial.int_polynomial",
            (p, offset) -> IntPolynomial.of(PolynomialParser.integers(p.in())))
        .attribute("#polynomial.float_polynomial", (p, offset) -> floats(p))
        .attribute("#polynomial.chebyshev_polynomial", (p, offset) -> chebyshev(p))
        .attribute("#polynomial.typed_int_polynomial", (p, offset) -> {
          var terms = PolynomialParser.terms(p.in(), p.in()::integer, BigInteger.ONE);
          return typed(p, IntPolynomial.of(terms), !terms.isEmpty());
        })
        .attribute("#polynomial.typed_float_polynomial", (p, offset) -> typed(p, floats(p)))
        .attribute("#polynomial.typed_chebyshev_polynomial", (p, offset) -> typed(p, chebyshev(p)))
        .attribute("#polynomial.rns_polynomial", PolynomialAttributes::rnsPolynomial)
        .attribute("#polynomial.primitive_root", PolynomialAttributes::root)
        .property("root", "#polynomial.primitive_root");
  }

  private static TypedPolynomial typed(AttributeParser p, FloatPolynomial literal) {
    return typed(p, literal, !literal.terms().isEmpty());
  }

  private static TypedPolynomial typed(AttributeParser p, Object literal, boolean hasTerms) {
    p.in().expect(":");
    return new TypedPolynomial(literal, hasTerms, p.types().type());
  }

  /** The dialect prints whole floats without a point, so those pass too. */
  private static FloatPolynomial floats(AttributeParser p) {
    return new FloatPolynomial(
        PolynomialParser.terms(p.in(), () -> p.dense().number(Real.F64), null), false);
  }

  private static FloatPolynomial chebyshev(AttributeParser p) {
    Lexer in = p.in();
    var terms = new TreeMap<Integer, Double>();
    in.expect("<");
    in.expect("[");
    in.list("]", () -> {
      if (terms.size() > Limits.MAX_DEGREE) {
        throw in.error("the series is past the degree limit of " + Limits.MAX_DEGREE);
      }
      terms.put(terms.size(), p.dense().number(Real.F64));
      if (in.accept(":")) {
        p.types().type();
      }
    });
    in.expect(">");
    return new FloatPolynomial(terms, true);
  }

  private static TypedPolynomial rnsPolynomial(AttributeParser p, int offset) {
    Lexer in = p.in();
    in.expect("<");
    Object residues = p.attribute();
    if (in.accept(",")) {
      Fields.keyword(in, Form.class);
    }
    in.expect(">");
    TypedPolynomial typed = typed(p, residues, true);
    if (!(typed.type() instanceof PolynomialType type
        && type.ring().coefficientType() instanceof Rns rns)) {
      throw in.error(offset, "an RNS polynomial needs a polynomial type with RNS coefficients");
    }
    if (!Roots.isNegacyclic(type.ring())) {
      throw in.error(offset, "an RNS polynomial needs a polynomialModulus of the form x**N + 1");
    }
    int degree = Types.degree(type.ring());
    if (!(residues instanceof Dense elements
        && elements.type().shape().size() == 2
        && elements.type().shape().get(0) == rns.limbs().size()
        && elements.type().shape().get(1) <= degree
        && Types.kind(elements.type()) instanceof Int)) {
      throw in.error(
          offset,
          "an RNS polynomial needs dense integers of limbs by degree: %s rows of at most %s"
              .formatted(rns.limbs().size(), degree));
    }
    return typed;
  }

  private static Root root(AttributeParser p, int offset) {
    var fields =
        new Fields(p.in(), "a root", Map.of("value", p::attribute, "degree", p::attribute));
    Object value = fields.find("value", Object.class);
    if (!(value instanceof IntegerLiteral || value instanceof Residues)
        || !(fields.find("degree", Object.class) instanceof IntegerLiteral order)) {
      throw p.in()
          .error(offset, "a root needs an integer or modular 'value' and an integer 'degree'");
    }
    return new Root(requireNonNull(value), order.value());
  }
}
