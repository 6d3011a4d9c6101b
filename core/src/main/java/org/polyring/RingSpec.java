package org.polyring;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;
import org.polyring.internal.engine.Divisor;
import org.polyring.internal.engine.Engine;

/**
 * What a {@link RingAttr} means, with everything about its spelling removed.
 *
 * @param moduli one per limb; the single modulus zero stands for exact integers
 * @param f the polynomial modulus, if there is one
 */
record RingSpec(List<BigInteger> moduli, @Nullable Divisor f) {
  private static final int MAX_SHOWN_BITS = 256;
  private static final int MAX_SHOWN_TERMS = 8;

  static RingSpec of(RingAttr attr, Ring.Overflow overflow) {
    List<BigInteger> moduli = moduli(attr, overflow);
    BigInteger q = product(moduli);
    List<BigInteger> limbs = Engine.storesWords(moduli) ? moduli : List.of(q);
    IntPolynomial f = attr.polynomialModulus().orElse(null);
    if (f == null) {
      return new RingSpec(limbs, null);
    }
    // Made monic, a dense f is as large as any polynomial of its ring.
    Limits.checkPolynomialSize(f.degree(), limbs.size(), q.bitLength());
    return new RingSpec(limbs, Divisor.of(f, q));
  }

  private static List<BigInteger> moduli(RingAttr attr, Ring.Overflow overflow) {
    CoefficientType type = attr.coefficientType();
    if (type instanceof CoefficientType.Rns rns) {
      return rns.limbs().stream().map(CoefficientType.ModArith::modulus).toList();
    }
    if (type instanceof CoefficientType.ModArith modular) {
      return List.of(modular.modulus());
    }
    if (type instanceof CoefficientType.Real) {
      throw new IllegalArgumentException("coefficientType " + type
          + " is a float type, in which arithmetic is not exact; use an integer type");
    }
    int width = type instanceof CoefficientType.Int integer ? integer.width() : Long.SIZE;
    BigInteger implied =
        overflow == Ring.Overflow.WRAP ? BigInteger.ONE.shiftLeft(width) : BigInteger.ZERO;
    return List.of(attr.coefficientModulus().orElse(implied));
  }

  private static BigInteger product(List<BigInteger> moduli) {
    return moduli.stream().reduce(BigInteger.ONE, BigInteger::multiply);
  }

  /** x^degree + 1. */
  static IntPolynomial negacyclic(int degree) {
    if (degree < 1 || degree > Limits.MAX_DEGREE) {
      throw new IllegalArgumentException(
          "degree " + degree + " must be from 1 to " + Limits.MAX_DEGREE);
    }
    return IntPolynomial.of(Map.of(0, BigInteger.ONE, degree, BigInteger.ONE));
  }

  /** The attribute with the narrowest whole-word type that holds residues modulo q. */
  static RingAttr modulo(BigInteger q) {
    int bits = Math.min(Limits.MAX_BITS, Math.max(1, q.subtract(BigInteger.ONE).bitLength()));
    int width = (bits + Long.SIZE - 1) / Long.SIZE * Long.SIZE;
    return RingAttr.of(CoefficientType.integer(width)).withCoefficientModulus(q);
  }

  static RingAttr rns(long[] moduli) {
    List<CoefficientType.ModArith> limbs = new ArrayList<>();
    for (long q : moduli) {
      limbs.add(
          new CoefficientType.ModArith(BigInteger.valueOf(q), CoefficientType.integer(Long.SIZE)));
    }
    return RingAttr.of(new CoefficientType.Rns(limbs));
  }

  RingSpec limbs(int from, int to) {
    List<BigInteger> kept = List.copyOf(moduli.subList(from, to));
    return new RingSpec(kept, f == null ? null : f.modulo(product(kept)));
  }

  /** An attribute for limbs below 2^63. */
  RingAttr rnsAttr() {
    RingAttr attr = rns(moduli.stream().mapToLong(BigInteger::longValueExact).toArray());
    return f == null ? attr : attr.withPolynomialModulus(f.polynomial());
  }

  boolean has(Divisor.Kind kind) {
    return f != null && f.kind() == kind;
  }

  @Override
  public String toString() {
    String q = moduli.stream().map(RingSpec::show).collect(Collectors.joining(", "));
    String base = q.equals("0") ? "Z" : moduli.size() == 1 ? "Z_" + q : "Z_(" + q + ")";
    if (f == null) {
      return base + "[x]";
    }
    String divisor = f.tail().size() < MAX_SHOWN_TERMS
        ? f.polynomial().toString()
        : (f.tail().size() + 1) + " terms up to x**" + f.degree();
    return base + "[x]/(" + divisor + ")";
  }

  private static String show(BigInteger q) {
    if (q.bitCount() == 1 && q.bitLength() > Short.SIZE) {
      return "2^" + (q.bitLength() - 1);
    }
    return q.bitLength() <= MAX_SHOWN_BITS
        ? q.toString()
        : "(" + q.bitLength() + " bits, ending in " + q.mod(BigInteger.TEN.pow(9)) + ")";
  }
}
