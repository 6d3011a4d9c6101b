package org.polyring.ir.internal.syntax;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.ModArith;
import org.polyring.IntPolynomial;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.internal.syntax.PolynomialParser;
import org.polyring.internal.syntax.RingParser;
import org.polyring.ir.Type;
import org.polyring.ir.internal.syntax.Attributes.Dense;
import org.polyring.ir.internal.syntax.Attributes.FloatPolynomial;
import org.polyring.ir.internal.syntax.Attributes.Residues;
import org.polyring.ir.internal.syntax.Attributes.Root;
import org.polyring.ir.internal.syntax.Attributes.TypedPolynomial;
import org.polyring.ir.internal.value.Roots;
import org.polyring.ir.internal.value.Types;

/** Reads the attributes of the polynomial, mod_arith and rns dialects. */
public final class DialectAttributeParser {
  private final Lexer in;
  private final RingParser rings;
  private final TypeParser types;
  private final DenseParser dense;
  private final Supplier<Object> anyAttribute;

  DialectAttributeParser(
      Lexer in, RingParser rings, TypeParser types, DenseParser dense, Supplier<Object> any) {
    this.in = in;
    this.rings = rings;
    this.types = types;
    this.dense = dense;
    this.anyAttribute = any;
  }

  Object attribute() {
    int offset = in.offset();
    return withRepeatedType(rings.named(name -> body(name, offset)));
  }

  /** Reads the type that MLIR's printer repeats after a typed attribute. */
  public Object withRepeatedType(Object attribute) {
    if (in.accept(":")) {
      int offset = in.offset();
      Type repeated = types.type();
      Type own = attribute instanceof Residues residues
          ? new Type.Scalar(residues.type())
          : attribute instanceof TypedPolynomial typed ? typed.type() : repeated;
      if (!own.equals(repeated)) {
        throw in.error(offset, "the attribute has the type " + own + ", not " + repeated);
      }
    }
    return attribute;
  }

  /** Reads what follows the name of an attribute. */
  public Object body(String name, int offset) {
    return switch (name) {
      case "#polynomial.ring" -> rings.ringBody();
      case "#polynomial.int_polynomial" -> PolynomialParser.integers(in);
      case "#polynomial.float_polynomial" -> floats();
      case "#polynomial.chebyshev_polynomial" -> chebyshev();
      case "#polynomial.typed_int_polynomial" -> {
        var terms = PolynomialParser.terms(in, in::integer, BigInteger.ONE);
        yield typed(IntPolynomial.of(terms), !terms.isEmpty());
      }
      case "#polynomial.typed_float_polynomial" -> typed(floats());
      case "#polynomial.typed_chebyshev_polynomial" -> typed(chebyshev());
      case "#polynomial.rns_polynomial" -> rnsPolynomial(offset);
      case "#polynomial.primitive_root" -> root(offset);
      case "#mod_arith.value" -> residue(offset);
      case "#rns.value" -> residues(offset);
      default -> throw in.error(offset, "the attribute " + name + " is unknown");
    };
  }

  private TypedPolynomial typed(FloatPolynomial literal) {
    return typed(literal, !literal.terms().isEmpty());
  }

  private TypedPolynomial typed(Object literal, boolean hasTerms) {
    in.expect(":");
    return new TypedPolynomial(literal, hasTerms, types.type());
  }

  private FloatPolynomial floats() {
    return new FloatPolynomial(PolynomialParser.terms(in, this::coefficient, null), false);
  }

  private FloatPolynomial chebyshev() {
    var terms = new TreeMap<Integer, Double>();
    in.expect("<");
    in.expect("[");
    in.list("]", () -> {
      if (terms.size() > Limits.MAX_DEGREE) {
        throw in.error("the series is past the degree limit of " + Limits.MAX_DEGREE);
      }
      terms.put(terms.size(), coefficient());
      if (in.accept(":")) {
        types.type();
      }
    });
    in.expect(">");
    return new FloatPolynomial(terms, true);
  }

  /** Reads a float. The dialect prints whole ones without a point, so those pass too. */
  private double coefficient() {
    int start = in.offset();
    in.accept("-");
    boolean whole = in.at(Kind.INTEGER) && !in.atPrefix("0x");
    in.resume(start);
    return whole ? in.integer().doubleValue() : dense.real(CoefficientType.Real.F64);
  }

  private TypedPolynomial rnsPolynomial(int offset) {
    in.expect("<");
    Object residues = anyAttribute.get();
    if (in.accept(",")) {
      types.form();
    }
    in.expect(">");
    TypedPolynomial typed = typed(residues, true);
    if (!(typed.type() instanceof Type.Polynomial type
        && type.ring().coefficientType() instanceof CoefficientType.Rns rns)) {
      throw in.error(offset, "an RNS polynomial needs a polynomial type with RNS coefficients");
    }
    if (!Roots.isNegacyclic(type.ring())) {
      throw in.error(offset, "an RNS polynomial needs a polynomialModulus of the form x**N + 1");
    }
    List<Integer> shape = List.of(rns.limbs().size(), Types.degree(type.ring()));
    if (!(residues instanceof Dense elements
        && elements.type().shape().equals(shape)
        && Types.kind(elements.type()) instanceof CoefficientType.Int)) {
      throw in.error(offset, "an RNS polynomial needs dense integers of limbs by degree: " + shape);
    }
    return typed;
  }

  private Root root(int offset) {
    var fields = new HashMap<String, Object>();
    in.expect("<");
    in.list(">", () -> {
      if ((!in.at("value") && !in.at("degree")) || fields.containsKey(in.peek())) {
        throw in.expected("'value' and 'degree', once each");
      }
      String key = in.expect(Kind.WORD, "a key");
      in.expect("=");
      fields.put(key, anyAttribute.get());
    });
    Object value = fields.get("value");
    if (!(value instanceof IntegerLiteral || value instanceof Residues)
        || !(fields.get("degree") instanceof IntegerLiteral order)) {
      throw in.error(offset, "a root needs an integer or modular 'value' and an integer 'degree'");
    }
    return new Root(value, order.value());
  }

  private Residues residue(int offset) {
    in.expect("<");
    BigInteger value = rings.atAlias() ? rings.integer().signed() : in.integer();
    in.expect(":");
    if (!(rings.coefficientType() instanceof ModArith type)) {
      throw in.error(offset, "#mod_arith.value needs a !mod_arith.int type");
    }
    in.expect(">");
    IntegerLiteral bits =
        in.source().located(offset, () -> IntegerLiteral.of(value, type.storage()));
    return new Residues(List.of(bits.signed()), type);
  }

  private Residues residues(int offset) {
    var values = new ArrayList<BigInteger>();
    var limbs = new ArrayList<ModArith>();
    in.expect("<");
    in.expect("[");
    in.list("]", () -> {
      if (!(anyAttribute.get() instanceof Residues one && one.type() instanceof ModArith limb)) {
        throw in.error(offset, "#rns.value needs a list of #mod_arith.value");
      }
      values.addAll(one.values());
      limbs.add(limb);
    });
    in.expect(">");
    return new Residues(values, in.source().located(offset, () -> new CoefficientType.Rns(limbs)));
  }
}
