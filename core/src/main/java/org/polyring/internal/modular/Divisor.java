package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A polynomial modulus made monic, f = x^degree - tail, so that equal rings have equal divisors.
 *
 * @param degree at least 1
 * @param tail the nonzero coefficients of x^degree modulo f, centred
 * @param kind which special form f has
 */
public record Divisor(int degree, SortedMap<Integer, BigInteger> tail, Kind kind) {
  /** The forms of f that have products of their own. */
  public enum Kind {
    NEGACYCLIC,
    CYCLIC,
    GENERAL
  }

  /** Normalises f modulo q, or over the integers for a q of zero, and refuses what cannot be. */
  public static Divisor of(SortedMap<Integer, BigInteger> f, BigInteger q) {
    int degree = f.isEmpty() ? -1 : f.lastKey();
    if (degree < 1) {
      throw new IllegalArgumentException(
          "polynomialModulus is a constant, which leaves no ring to compute in; it needs a degree of at least 1");
    }
    BigInteger leading = f.getOrDefault(degree, BigInteger.ZERO);
    if (!isUnit(leading, q)) {
      throw new IllegalArgumentException("the leading coefficient of polynomialModulus is no unit "
          + (q.signum() == 0 ? "among the integers" : "modulo the coefficient modulus")
          + ", so remainders are undefined; make it 1, or coprime to a coefficient modulus");
    }
    SortedMap<Integer, BigInteger> tail = new TreeMap<>();
    BigInteger factor = inverse(leading, q).negate();
    f.headMap(degree).forEach((exponent, c) -> tail.put(exponent, c.multiply(factor)));
    return of(degree, tail, q);
  }

  private static Divisor of(int degree, SortedMap<Integer, BigInteger> terms, BigInteger q) {
    SortedMap<Integer, BigInteger> tail = new TreeMap<>(terms);
    tail.replaceAll((exponent, c) -> center(c, q));
    tail.values().removeIf(c -> c.signum() == 0);
    BigInteger constant = tail.getOrDefault(0, BigInteger.ZERO);
    Kind kind = Kind.GENERAL;
    if (tail.tailMap(1).isEmpty() && constant.equals(center(BigInteger.ONE.negate(), q))) {
      kind = Kind.NEGACYCLIC;
    } else if (tail.tailMap(1).isEmpty() && constant.equals(BigInteger.ONE)) {
      kind = Kind.CYCLIC;
    }
    return new Divisor(degree, Collections.unmodifiableSortedMap(tail), kind);
  }

  /** The same modulo a factor of q. Limbs share a divisor whose coefficients are small. */
  public Divisor modulo(BigInteger factor) {
    Divisor reduced = of(degree, tail, factor);
    return reduced.equals(this) ? this : reduced;
  }

  /** The divisor that is this modulo q and the other, of the same degree, modulo a coprime p. */
  public Divisor join(BigInteger q, Divisor other, BigInteger p) {
    BigInteger oneModuloP = q.multiply(q.modInverse(p));
    BigInteger oneModuloQ = BigInteger.ONE.subtract(oneModuloP);
    SortedMap<Integer, BigInteger> terms = new TreeMap<>();
    tail.forEach((e, c) -> terms.put(e, c.multiply(oneModuloQ)));
    other.tail.forEach((e, c) -> terms.merge(e, c.multiply(oneModuloP), BigInteger::add));
    return of(degree, terms, q.multiply(p));
  }

  /** The nonzero terms of the monic f. */
  public SortedMap<Integer, BigInteger> terms() {
    SortedMap<Integer, BigInteger> terms = new TreeMap<>(tail);
    terms.replaceAll((exponent, c) -> c.negate());
    if (kind == Kind.NEGACYCLIC) {
      terms.put(0, BigInteger.ONE); // Also modulo 1 and 2, where it has other spellings.
    }
    terms.put(degree, BigInteger.ONE);
    return terms;
  }

  /** The order of x: N if f is x^N - 1, and 2N if it is x^N + 1. */
  public int period() {
    return kind == Kind.CYCLIC ? degree : 2 * degree;
  }

  /** Checks that x to x^g is an automorphism modulo q. */
  public void checkGaloisElement(long g, BigInteger q) {
    if (kind == Kind.GENERAL) {
      throw new IllegalArgumentException(
          "automorphisms need the polynomial modulus x^N + 1 or x^N - 1");
    }
    // Modulo 1 and 2, x^N + 1 is also x^N - 1.
    int order = q.signum() > 0 && q.compareTo(BigInteger.TWO) <= 0 ? degree : period();
    int gcd = order;
    for (int b = Math.floorMod(g, gcd), rest; b != 0; gcd = b, b = rest) {
      rest = gcd % b;
    }
    if (gcd != 1) {
      throw new IllegalArgumentException("g is " + g + ", but must be coprime to " + order);
    }
  }

  // On JDK 17, a record's own equals and hashCode would pin the class loader.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Divisor that
        && degree == that.degree
        && kind == that.kind
        && tail.equals(that.tail);
  }

  @Override
  public int hashCode() {
    return tail.isEmpty()
        ? degree
        : 31 * (31 * degree + tail.size()) + tail.values().iterator().next().hashCode();
  }

  /** Whether x has an inverse modulo f and q. */
  public boolean invertsX(BigInteger q) {
    return kind != Kind.GENERAL || isUnit(tail.getOrDefault(0, BigInteger.ZERO), q);
  }

  /** Whether products need no reduction of their own. */
  public boolean isConvolution() {
    return kind != Kind.GENERAL && Integer.bitCount(degree) == 1;
  }

  /** Whether x is coprime to q. */
  public static boolean isUnit(BigInteger x, BigInteger q) {
    return x.gcd(q).equals(BigInteger.ONE);
  }

  static BigInteger inverse(BigInteger unit, BigInteger q) {
    return q.signum() == 0 ? unit : unit.modInverse(q);
  }

  /** The representative in (-q/2, q/2]; x itself for a q of zero. */
  public static BigInteger center(BigInteger x, BigInteger q) {
    if (q.signum() == 0) {
      return x;
    }
    BigInteger residue = x.mod(q);
    return residue.shiftLeft(1).compareTo(q) > 0 ? residue.subtract(q) : residue;
  }
}
