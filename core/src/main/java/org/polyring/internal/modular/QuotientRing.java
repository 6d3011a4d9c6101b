package org.polyring.internal.modular;

import java.math.BigInteger;
import org.polyring.internal.Lazy;
import org.polyring.ntt.internal.Scratch;

/** Polynomials modulo f and one modulus, as arrays of N coefficients. Out may be an operand. */
public final class QuotientRing<A> extends PolynomialRing<A> {
  final Divisor f;
  private final int n;
  private final Lazy<Method<A>> method;
  private final Lazy<Remainder<A>> remainder;
  private final Lazy<A> inverseOfX = new Lazy<>(this::findInverseOfX);

  QuotientRing(Domain<A> domain, Divisor f) {
    super(domain);
    this.f = f;
    n = f.degree();
    Lazy<Method<A>> full = new Lazy<>(() -> domain.method(Method.sizeFor(2 * n - 1), true));
    boolean cyclic = f.kind() == Divisor.Kind.CYCLIC;
    method = f.isConvolution() ? new Lazy<>(() -> domain.method(n, cyclic)) : full;
    remainder = new Lazy<>(() -> new Remainder<>(domain, f, full));
  }

  @Override
  public String kernels() {
    return method.get().kernels.get();
  }

  @Override
  public String describe() {
    if (f.isConvolution()) {
      return method.get().description;
    }
    String then =
        remainder.get().isSparse() ? "a fold by the sparse f" : "Newton division by the dense f";
    return "full product, then " + then + "; the product is by " + method.get().description;
  }

  @Override
  public A reduce(A a) {
    int length = domain.length(a);
    if (length > n) {
      remainder.get().reduce(a, length);
    }
    return domain.fit(a, n);
  }

  @Override
  public void multiply(A a, A b, A out) {
    if (f.isConvolution()) {
      method.get().multiply(a, b, out);
      return;
    }
    try (Scratch scratch = Scratch.open()) {
      A product = method.get().multiplyPadded(domain, scratch, a, 0, n, b);
      remainder.get().reduce(product, 2 * n - 1);
      domain.copy(product, 0, out, 0, n);
    }
  }

  /** Reads the exponent as unsigned. */
  public void power(A a, long exponent, A out) {
    try (Scratch scratch = Scratch.open()) {
      A result = domain.temporary(scratch, n);
      if (exponent == 0) {
        domain.pad(domain.constant(scratch, 1), 0, 1, result);
      } else {
        domain.copy(a, 0, result, 0, n);
      }
      for (int bit = 62 - Long.numberOfLeadingZeros(exponent); bit >= 0; bit--) {
        multiply(result, result, result);
        if ((exponent >>> bit & 1) != 0) {
          multiply(result, a, result);
        }
      }
      domain.copy(result, 0, out, 0, n);
    }
  }

  /** A negative k needs {@link Divisor#invertsX}. */
  @Override
  public void shift(A a, long k, A out) {
    try (Scratch scratch = Scratch.open()) {
      if (f.kind() != Divisor.Kind.GENERAL) {
        rotate(a == out ? domain.pad(a, 0, n, domain.temporary(scratch, n)) : a, k, out);
      } else if (0 <= k && k <= n) {
        A wide = domain.temporary(scratch, 2 * n);
        domain.clear(wide, 0, (int) k);
        domain.copy(a, 0, wide, (int) k, n);
        remainder.get().reduce(wide, n + (int) k);
        domain.copy(wide, 0, out, 0, n);
      } else {
        A monomial = domain.pad(domain.constant(scratch, 1), 0, 1, domain.temporary(scratch, n));
        if (k > 0) {
          shift(monomial, 1, monomial);
        } else {
          domain.copy(inverseOfX.get(), 0, monomial, 0, n);
        }
        power(monomial, Math.abs(k), monomial);
        multiply(a, monomial, out);
      }
    }
  }

  private void rotate(A a, long k, A out) {
    int turn = Math.floorMod(k, f.period()), by = turn % n;
    domain.copy(a, n - by, out, 0, by);
    domain.copy(a, 0, out, by, n - by);
    if (f.kind() == Divisor.Kind.NEGACYCLIC) {
      domain.negate(out, turn < n ? 0 : by, turn < n ? by : n);
    }
  }

  /** From x^N = t0 + x·rest follows 1/x = (x^(N-1) - rest) / t0. */
  private A findInverseOfX() {
    BigInteger factor =
        Divisor.inverse(f.tail().getOrDefault(0, BigInteger.ZERO), domain.modulus());
    A out = domain.zeros(n);
    f.tail()
        .tailMap(1)
        .forEach((e, c) -> domain.set(out, e - 1, c.multiply(factor).negate()));
    domain.set(out, n - 1, factor);
    return out;
  }

  /** out = a(x^g), for f = x^N ± 1 and g coprime to the period. */
  public void automorphism(A a, long g, A out) {
    try (Scratch scratch = Scratch.open()) {
      A source = a == out ? domain.pad(a, 0, n, domain.temporary(scratch, n)) : a;
      domain.scatter(source, n, Math.floorMod(g, f.period()), f.period(), out);
    }
  }
}
