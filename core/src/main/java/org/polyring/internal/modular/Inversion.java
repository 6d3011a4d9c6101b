package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * Inverses modulo f and any q, whose factors need not be known. The time depends on the value.
 *
 * <p>Modulo x^N ± 1 with N a power of two, it descends through the field norms as in Pornin and
 * Prest, "More Efficient Algorithms for the NTRU Key Generation Using the Field Norm" (2019).
 * Otherwise it runs Euclid's algorithm as if q were prime. A leading coefficient that is no unit
 * then gives a factor of q, and the Chinese remainder theorem or Newton's iteration does the rest.
 */
public final class Inversion {
  /** Euclid's algorithm takes quadratic time. */
  private static final int MAX_EUCLID_DEGREE = 1 << 14;

  private Inversion() {}

  /** Writes 1/a into out, or throws if there is none. */
  public static <A> void invert(QuotientRing<A> ring, A a, A out) {
    int n = ring.f.degree();
    if (ring.f.isConvolution()) {
      byNorms(ring, a, out);
    } else if (n <= MAX_EUCLID_DEGREE) {
      ring.domain.copy(byEuclid(ring, a), 0, out, 0, n);
    } else {
      throw new IllegalArgumentException(
          "an inverse at degree %d needs x^N + 1 or x^N - 1 with N a power of two; otherwise the limit is %d"
              .formatted(n, MAX_EUCLID_DEGREE));
    }
  }

  private static IllegalArgumentException noInverse() {
    return new IllegalArgumentException(
        "the polynomial has no inverse: modulo some prime that divides q, it shares a factor with f");
  }

  /** A polynomial in y = x^step, times itself at -y, is one in y^2. At last it is a constant. */
  private static <A> void byNorms(QuotientRing<A> ring, A a, A out) {
    Domain<A> domain = ring.domain;
    int n = ring.f.degree();
    A norm = domain.copyOf(a), conjugate = domain.zeros(n);
    A cofactor = domain.fit(domain.constant(BigInteger.ONE), n);
    try {
      for (int step = 1; step < n; step *= 2) {
        domain.copy(norm, 0, conjugate, 0, n);
        for (int j = step; j < n; j += 2 * step) {
          domain.negate(conjugate, j, j + 1);
        }
        ring.multiply(norm, conjugate, norm);
        ring.multiply(cofactor, conjugate, cofactor);
      }
      BigInteger constant = domain.get(norm, 0), q = domain.modulus();
      if (!Divisor.isUnit(constant, q)) {
        throw noInverse();
      }
      domain.scale(cofactor, domain.constant(constant.modInverse(q)), out, n);
    } finally {
      domain.clear(norm, 0, n);
      domain.clear(conjugate, 0, n);
      domain.clear(cofactor, 0, n);
    }
  }

  /** Keeps r = s·a and r' = s'·a modulo f, and cancels the leading term of the longer. */
  private static <A> A byEuclid(QuotientRing<A> ring, A a) {
    Domain<A> domain = ring.domain;
    BigInteger q = domain.modulus();
    int n = ring.f.degree();
    A f = domain.zeros(n + 1);
    ring.f.terms().forEach((exponent, c) -> domain.set(f, exponent, c));
    A r = f, s = domain.zeros(n + 1);
    A nextR = domain.fit(a, n + 1), nextS = domain.fit(domain.constant(BigInteger.ONE), n + 1);
    for (int degree = domain.degree(nextR, n); degree >= 0; degree = domain.degree(nextR, degree)) {
      BigInteger leading = domain.get(nextR, degree), factor = leading.gcd(q);
      if (!factor.equals(BigInteger.ONE)) {
        return byFactor(ring, a, factor);
      }
      BigInteger inverse = leading.modInverse(q);
      if (degree == 0) {
        domain.scale(nextS, domain.constant(inverse), nextS, n);
        return domain.fit(nextS, n);
      }
      for (int top = domain.degree(r, n); top >= degree; top = domain.degree(r, top)) {
        A quotient = domain.constant(domain.get(r, top).multiply(inverse).negate());
        domain.addScaled(nextR, 0, quotient, 0, r, top - degree, degree + 1);
        domain.addScaled(nextS, 0, quotient, 0, s, top - degree, domain.degree(nextS, n) + 1);
      }
      A remainder = r, multiplier = s;
      r = nextR;
      s = nextS;
      nextR = remainder;
      nextS = multiplier;
    }
    if (q.equals(BigInteger.ONE)) {
      return domain.zeros(n);
    }
    throw noInverse();
  }

  /** The inverse, given a proper factor of q. */
  private static <A> A byFactor(QuotientRing<A> ring, A a, BigInteger factor) {
    Domain<A> domain = ring.domain;
    int n = ring.f.degree();
    BigInteger q = domain.modulus();
    BigInteger power = q.gcd(factor.modPow(BigInteger.valueOf(q.bitLength()), q)),
        rest = q.divide(power);
    BigInteger[] values = new BigInteger[n];
    Arrays.setAll(values, j -> domain.get(a, j));
    // An inverse modulo factor·rest, of which q divides a power.
    BigInteger[] left = modulo(Domain.of(factor), ring.f, values),
        right = modulo(Domain.of(rest), ring.f, values);
    BigInteger oneModuloRest = factor.multiply(factor.modInverse(rest));
    A inverse = domain.zeros(n), error = domain.zeros(n);
    for (int j = 0; j < n; j++) {
      domain.set(inverse, j, left[j].add(right[j].subtract(left[j]).multiply(oneModuloRest)));
    }
    // b ← b - b(ab - 1) squares the modulus up to which b is right.
    for (BigInteger reached = factor;
        reached.mod(power).signum() != 0;
        reached = reached.pow(2).mod(power)) {
      ring.multiply(a, inverse, error);
      domain.set(error, 0, domain.get(error, 0).subtract(BigInteger.ONE));
      ring.multiply(error, inverse, error);
      domain.subtract(inverse, error, inverse, n);
    }
    return inverse;
  }

  private static <B> BigInteger[] modulo(Domain<B> domain, Divisor f, BigInteger[] values) {
    B a = domain.zeros(values.length);
    domain.load(values, a);
    B inverse = byEuclid(new QuotientRing<>(domain, f.modulo(domain.modulus())), a);
    BigInteger[] result = new BigInteger[values.length];
    Arrays.setAll(result, j -> domain.get(inverse, j));
    return result;
  }
}
