package org.polyring.ir.internal.dialect.polynomial;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.polyring.CoefficientType;
import org.polyring.IntPolynomial;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.polynomial.PolynomialAttributes.FloatPolynomial;
import org.polyring.ir.internal.dialect.polynomial.PolynomialAttributes.TypedPolynomial;
import org.polyring.ir.internal.model.Attributes.Dense;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Kernel;

/** {@code polynomial.eval}: a polynomial attribute, at a number or at each element of a tensor. */
final class EvalOp {
  private EvalOp() {}

  static OpDef definition() {
    return new OpDef("polynomial.eval", 1, 1)
        .syntax((p, op) -> {
          p.set(op, "polynomial", p.attributes().attribute());
          p.in().expect(",");
          p.operand(op);
          p.result(op, p.typeOfOperands(op));
        })
        .verify(op -> {
          op.sameType();
          op.require(polynomial(op).hasTerms(), "needs a polynomial with at least one term");
          op.require(!(polynomial(op).literal() instanceof Dense), "cannot take an RNS polynomial");
        })
        .evaluate(op -> {
          CoefficientType kind =
              op.scalars(op.resultType(), CoefficientType.class, "numbers to run");
          return kind instanceof CoefficientType.Real ? onReals(op) : onIntegers(op, kind);
        });
  }

  private static TypedPolynomial polynomial(Op op) {
    return op.attribute("polynomial", TypedPolynomial.class, "a typed polynomial");
  }

  private static Kernel onIntegers(Op op, CoefficientType kind) {
    Object literal = polynomial(op).literal();
    op.require(
        !(literal instanceof FloatPolynomial series && series.chebyshev()),
        "evaluates a Chebyshev series only at floats");
    IntPolynomial integers =
        literal instanceof FloatPolynomial reals ? RingOps.whole(reals) : (IntPolynomial) literal;
    List<BigInteger> moduli = Types.limbs(kind).isEmpty()
        ? List.of(BigInteger.ONE.shiftLeft(Types.width(kind)))
        : Types.moduli(kind);
    return call -> {
      Cells result = Cells.zeros(op.resultType());
      for (int limb = 0; limb < moduli.size(); limb++) {
        for (int i = 0; i < result.size(); i++) {
          result.setInteger(
              limb, i, evaluate(integers, call.cells(0).signed(limb, i), moduli.get(limb)));
        }
      }
      return result;
    };
  }

  private static BigInteger evaluate(IntPolynomial polynomial, BigInteger x, BigInteger q) {
    BigInteger sum = BigInteger.ZERO;
    BigInteger power = BigInteger.ONE;
    int reached = 0;
    for (Map.Entry<Integer, BigInteger> term : polynomial.terms().entrySet()) {
      power = power
          .multiply(x.modPow(BigInteger.valueOf(term.getKey() - reached), q))
          .mod(q);
      reached = term.getKey();
      sum = sum.add(term.getValue().multiply(power));
    }
    return sum.mod(q);
  }

  /** Works in doubles, and rounds once to the operand's type. */
  private static Kernel onReals(Op op) {
    Object literal = polynomial(op).literal();
    ValueType type = op.resultType();
    SortedMap<Integer, Double> terms = new TreeMap<>();
    if (literal instanceof FloatPolynomial reals) {
      terms.putAll(reals.terms());
    } else {
      ((IntPolynomial) literal).terms().forEach((i, value) -> terms.put(i, value.doubleValue()));
    }
    if (!(literal instanceof FloatPolynomial series && series.chebyshev())) {
      var falling = new TreeMap<>(terms).descendingMap();
      return call -> Cells.ofReals(type, i -> horner(falling, call.cells(0).real(0, i)));
    }
    double[] c = terms.values().stream().mapToDouble(Double::doubleValue).toArray();
    double lower = op.has("domain_lower") ? op.number("domain_lower") : -1;
    double upper = op.has("domain_upper") ? op.number("domain_upper") : 1;
    op.require(lower < upper, "needs domain_lower to be below domain_upper");
    return call -> Cells.ofReals(
        type, i -> clenshaw(c, (2 * call.cells(0).real(0, i) - lower - upper) / (upper - lower)));
  }

  private static double horner(SortedMap<Integer, Double> falling, double x) {
    double sum = 0;
    int above = falling.isEmpty() ? 0 : falling.firstKey();
    for (Map.Entry<Integer, Double> term : falling.entrySet()) {
      sum = sum * Math.pow(x, above - term.getKey()) + term.getValue();
      above = term.getKey();
    }
    return sum * Math.pow(x, above);
  }

  private static double clenshaw(double[] c, double x) {
    double next = 0;
    double afterNext = 0;
    for (int k = c.length - 1; k > 0; k--) {
      double current = c[k] + 2 * x * next - afterNext;
      afterNext = next;
      next = current;
    }
    return c[0] + x * next - afterNext;
  }
}
