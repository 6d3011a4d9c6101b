package org.polyring.internal.modular;

import org.jspecify.annotations.Nullable;

/**
 * Polynomials over one domain, as arrays of coefficients. The length of out is that of the result.
 * Immutable and thread-safe.
 *
 * @param <A> the array type
 */
public abstract sealed class PolynomialRing<A> permits QuotientRing, FreeRing {
  public final Domain<A> domain;

  PolynomialRing(Domain<A> domain) {
    this.domain = domain;
  }

  /** The polynomials modulo f, or all of them if there is none. */
  public static <A> PolynomialRing<A> of(Domain<A> domain, @Nullable Divisor f) {
    return f == null ? new FreeRing<>(domain) : new QuotientRing<>(domain, f);
  }

  /** This ring, for callers who have checked that it has a polynomial modulus. */
  public final QuotientRing<A> quotient() {
    return (QuotientRing<A>) this;
  }

  /** How it multiplies, and why. */
  public abstract String describe();

  /** The kernels that its products run on now, and why. */
  public abstract String kernels();

  /** The remainder of a polynomial of any length, which it may overwrite. */
  public abstract A reduce(A a);

  /** out = a·b. */
  public abstract void multiply(A a, A b, A out);

  /** out = a·x^k. */
  public abstract void shift(A a, long k, A out);
}
