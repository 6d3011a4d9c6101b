package org.polyring.ir.internal.value;

import java.math.BigInteger;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import org.polyring.IntPolynomial;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.PolynomialType;

/**
 * Polynomials that the engine has no use for, held as {@link Cells} of their entries: those with
 * float coefficients, and evaluations in a ring without a word-size negacyclic NTT.
 */
public final class EntrySpace extends Space {
  EntrySpace(PolynomialType type) {
    super(type);
  }

  @Override
  public Object fromEntries(Cells entries) {
    Cells value = Cells.zeros(coefficient, length(entries.size()));
    for (int i = 0; i < entries.size(); i++) {
      if (isReal()) {
        value.setReal(0, i, real(entries, i));
      } else {
        for (int limb = 0; limb < moduli.size(); limb++) {
          value.setInteger(limb, i, read(entries, limb, i).mod(moduli.get(limb)));
        }
      }
    }
    return value;
  }

  @Override
  public Object fromLiteral(IntPolynomial literal) {
    if (!isReal()) {
      return super.fromLiteral(literal);
    }
    var terms = new TreeMap<Integer, Double>();
    literal.terms().forEach((i, value) -> terms.put(i, value.doubleValue()));
    return fromReals(terms);
  }

  /** Returns the float polynomial with the given terms. */
  public Object fromReals(SortedMap<Integer, Double> terms) {
    double[] full = new double[terms.isEmpty() ? 0 : terms.lastKey() + 1];
    terms.forEach((i, value) -> full[i] = value);
    return reduce(full);
  }

  @Override
  public Cells entries(Object value) {
    Cells cells = (Cells) value;
    int size = cells.size();
    while (degree() < 0 && size > 0 && cells.isZero(size - 1)) {
      size--;
    }
    return cells.resized(size);
  }

  @Override
  public Object add(Object a, Object b, Object out) {
    return pointwise((Cells) a, (Cells) b, BigInteger::add, Double::sum);
  }

  @Override
  public Object subtract(Object a, Object b, Object out) {
    return pointwise((Cells) a, (Cells) b, BigInteger::subtract, (x, y) -> x - y);
  }

  @Override
  public Object multiply(Object a, Object b, Object out) {
    if (type.form() == Form.EVAL) {
      return pointwise((Cells) a, (Cells) b, BigInteger::multiply, (x, y) -> x * y);
    }
    // Schoolbook: an FFT would spread the rounding error of large terms over the small ones.
    Cells left = entries(a);
    Cells right = entries(b);
    int size = Math.max(0, left.size() + right.size() - 1);
    double[] full = new double[degree() < 0 ? length(size) : size];
    for (int i = 0; i < left.size(); i++) {
      for (int j = 0; left.real(0, i) != 0 && j < right.size(); j++) {
        full[i + j] += left.real(0, i) * right.real(0, j);
      }
    }
    return reduce(full);
  }

  @Override
  public Object multiplyAdd(Object a, Object b, Object addend, Object out) {
    Cells product = (Cells) multiply(a, b, out);
    Object sum = add(product, addend, out);
    product.wipe();
    return sum;
  }

  @Override
  public Object scale(Object a, Cells scalar, Object out) {
    Cells splat = Cells.ofElements(scalar.element(), ((Cells) a).size(), i -> scalar);
    Cells product = pointwise((Cells) a, splat, BigInteger::multiply, (x, y) -> x * y);
    splat.wipe();
    return product;
  }

  @Override
  public Object shift(Object a, long power, Object out) {
    checkDegree(power);
    Cells cells = (Cells) a;
    double[] full = new double[(int) power + cells.size()];
    for (int i = 0; i < cells.size(); i++) {
      full[(int) power + i] = cells.real(0, i);
    }
    return reduce(full);
  }

  private Cells pointwise(
      Cells a, Cells b, BinaryOperator<BigInteger> integers, DoubleBinaryOperator reals) {
    Cells result = Cells.zeros(coefficient, Math.max(a.size(), b.size()));
    for (int i = 0; i < result.size(); i++) {
      if (isReal()) {
        result.setReal(0, i, reals.applyAsDouble(real(a, i), real(b, i)));
      } else {
        for (int limb = 0; limb < moduli.size(); limb++) {
          BigInteger exact = integers.apply(integer(a, limb, i), integer(b, limb, i));
          result.setInteger(limb, i, exact.mod(moduli.get(limb)));
        }
      }
    }
    return result;
  }

  private BigInteger integer(Cells cells, int limb, int i) {
    return i < cells.size() ? read(cells, limb, i) : BigInteger.ZERO;
  }

  private double real(Cells cells, int i) {
    if (i >= cells.size()) {
      return 0;
    }
    return cells.element().equals(coefficient)
        ? cells.real(0, i)
        : cells.integer(0, i).doubleValue();
  }

  /** Divides float coefficients by the polynomial modulus, and rounds the remainder. */
  private Cells reduce(double[] full) {
    int degree = degree();
    if (degree > 0 && type.form() == Form.COEFF) {
      SortedMap<Integer, BigInteger> f =
          type.ring().polynomialModulus().orElseThrow().terms();
      double leading = f.tailMap(degree).values().iterator().next().doubleValue();
      for (int top = full.length - 1; top >= degree; top--) {
        double quotient = full[top] / leading;
        for (Map.Entry<Integer, BigInteger> term : f.headMap(degree).entrySet()) {
          full[top - degree + term.getKey()] -= quotient * term.getValue().doubleValue();
        }
      }
    }
    Cells value = Cells.zeros(
        coefficient, length(type.form() == Form.COEFF && degree >= 0 ? 0 : full.length));
    for (int i = 0; i < Math.min(value.size(), full.length); i++) {
      value.setReal(0, i, full[i]);
    }
    return value;
  }
}
