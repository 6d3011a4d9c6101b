package org.polyring.ir.internal.value;

import java.math.BigInteger;
import java.util.List;
import org.polyring.CoefficientType.Real;
import org.polyring.IntPolynomial;
import org.polyring.Ring;
import org.polyring.internal.Limits;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;

/**
 * How the values of one polynomial type are stored and computed with. Immutable.
 *
 * <p>The arithmetic takes an {@code out} to write into. Only the engine uses it.
 */
public abstract sealed class Space permits EngineSpace, EntrySpace {
  final PolynomialType type;
  final ScalarType coefficient;
  final List<BigInteger> moduli;
  private final int degree;
  private final int unsignedWidth;

  Space(PolynomialType type) {
    this.type = type;
    this.coefficient = Types.coefficient(type);
    this.moduli = Types.moduli(type.ring());
    this.degree = Types.degree(type.ring());
    int width = Types.width(coefficient.kind());
    boolean needsTopBit = type.ring()
        .coefficientModulus()
        .filter(q -> q.subtract(BigInteger.ONE).bitLength() == width)
        .isPresent();
    this.unsignedWidth = needsTopBit ? width : 0;
  }

  /** Uses the engine, except for floats and for evaluations that its NTT cannot have made. */
  public static Space of(PolynomialType type) {
    boolean evaluations = type.form() == Form.EVAL;
    if (type.ring().coefficientType() instanceof Real
        || (evaluations && !Roots.isNegacyclic(type.ring()))) {
      return new EntrySpace(type);
    }
    var engine = new EngineSpace(type, Ring.of(type.ring()));
    return !evaluations || engine.hasEvaluations() ? engine : new EntrySpace(type);
  }

  public PolynomialType type() {
    return type;
  }

  /** Returns the degree of the polynomial modulus, or -1 if there is none. */
  public int degree() {
    return degree;
  }

  public List<BigInteger> moduli() {
    return moduli;
  }

  public boolean isReal() {
    return coefficient.kind() instanceof Real;
  }

  /** Tells whether entries are unsigned: by their type, or since residues need their top bit. */
  boolean readsUnsigned(Cells entries) {
    return entries.isUnsigned() || entries.width() == unsignedWidth;
  }

  /** Returns the integer that an entry stands for. */
  public BigInteger read(Cells entries, int limb, int i) {
    return readsUnsigned(entries) ? entries.unsigned(limb, i) : entries.signed(limb, i);
  }

  /** Returns a copy of entries with another length, and perhaps another integer type. */
  public Cells convert(Cells entries, ValueType element, int length) {
    if (element.equals(coefficient)) {
      return entries.resized(length);
    }
    Cells converted = Cells.zeros(element, length);
    for (int i = 0; i < Math.min(length, entries.size()); i++) {
      converted.setInteger(0, i, read(entries, 0, i));
    }
    return converted;
  }

  /** Returns the number of entries that a value made of so many will have, or refuses them. */
  public int length(int given) {
    if (degree < 0) {
      checkDegree(given - 1);
      Types.checkBytes("polynomial", given * coefficient.bytes());
    }
    if (degree >= 0 && given > degree) {
      throw new IllegalArgumentException(
          "a polynomial of this ring has " + degree + " entries, but " + given + " are given");
    }
    return degree >= 0 ? degree : given;
  }

  static void checkDegree(long degree) {
    if (degree > Limits.MAX_DEGREE) {
      throw new IllegalArgumentException("the degree is past the limit of " + Limits.MAX_DEGREE);
    }
  }

  /** Returns the value whose entries are a literal's coefficients, reduced. */
  public Object fromLiteral(IntPolynomial literal) {
    Cells entries = Cells.zeros(coefficient, length(literal.degree() + 1));
    literal.terms().forEach((i, value) -> {
      for (int limb = 0; limb < moduli.size(); limb++) {
        entries.setInteger(limb, i, value.mod(moduli.get(limb)));
      }
    });
    return fromEntries(entries);
  }

  /** Returns a new value with the given entries, reduced and padded with zeros. */
  public abstract Object fromEntries(Cells entries);

  /** Returns new cells with a value's entries. Without f, they end at the leading term. */
  public abstract Cells entries(Object value);

  public abstract Object add(Object a, Object b, Object out);

  public abstract Object subtract(Object a, Object b, Object out);

  public abstract Object multiply(Object a, Object b, Object out);

  public abstract Object multiplyAdd(Object a, Object b, Object addend, Object out);

  public abstract Object scale(Object a, Cells scalar, Object out);

  /** Multiplies a value in coefficient form by x^power, where the power is not negative. */
  public abstract Object shift(Object a, long power, Object out);
}
