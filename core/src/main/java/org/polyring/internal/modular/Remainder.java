package org.polyring.internal.modular;

import java.math.BigInteger;
import org.polyring.internal.Lazy;
import org.polyring.ntt.internal.Scratch;

/** Reduces polynomials of any length modulo f, in time that is quasi-linear in that length. */
final class Remainder<A> {
  /** A fold makes one pass per term, and Newton's way two products, which cost about this many. */
  private static final int MAX_SPARSE_TERMS = 24;

  private final Domain<A> domain;
  private final boolean exact;
  private final int n;
  private final int[] exponents;
  /** The tail's coefficients: one per exponent if f is sparse, and all N otherwise. */
  private final A tail;
  /** The full product of two polynomials of N coefficients. */
  private final Lazy<Method<A>> full;
  /** floor(x^(2N-1) / f). */
  private final Lazy<A> reciprocal;

  Remainder(Domain<A> domain, Divisor f, Lazy<Method<A>> full) {
    this.domain = domain;
    this.full = full;
    exact = domain.modulus().signum() == 0;
    n = f.degree();
    exponents = f.tail().keySet().stream().mapToInt(Integer::intValue).toArray();
    tail = domain.zeros(isSparse() ? exponents.length : n);
    int i = 0;
    for (BigInteger c : f.tail().values()) {
      domain.set(tail, isSparse() ? i : exponents[i], c);
      i++;
    }
    reciprocal = new Lazy<>(() -> findReciprocal(n));
  }

  boolean isSparse() {
    return exponents.length <= MAX_SPARSE_TERMS;
  }

  /** Leaves the remainder of a[0, length) in a[0, N). */
  void reduce(A a, int length) {
    int gap = exponents.length == 0 ? n : n - exponents[exponents.length - 1];
    // Exact integers grow with the quotient's length, so they skip the zeros that lead it.
    for (int end = exact ? domain.degree(a, length - 1) + 1 : length, count;
        end > n;
        end -= count) {
      count = Math.min(isSparse() ? gap : n, end - n);
      if (isSparse()) {
        fold(a, end - count, count);
      } else {
        divide(a, end - count, count);
      }
    }
  }

  /** Replaces x^N by the tail in the top terms, few enough that none of them is added to. */
  private void fold(A a, int from, int count) {
    for (int i = 0; i < exponents.length; i++) {
      domain.addScaled(a, from, tail, i, a, from - n + exponents[i], count);
    }
  }

  /** Removes up to N top terms. Their quotient by f is the top half of them times the reciprocal. */
  private void divide(A a, int from, int count) {
    try (Scratch scratch = Scratch.open()) {
      A factor = exact ? findReciprocal(count) : reciprocal.get();
      A scaled = full.get().multiplyPadded(domain, scratch, a, from, count, factor);
      A correction = full.get()
          .multiplyPadded(domain, scratch, scaled, domain.length(factor) - 1, count, tail);
      domain.copy(a, from - n, scaled, 0, n);
      domain.add(scaled, correction, scaled, n);
      domain.copy(scaled, 0, a, from - n, n);
    }
  }

  /**
   * The top terms of the reciprocal. Newton's iteration g ← g - g(hg - 1) inverts the reversed f, h,
   * as a power series.
   */
  private A findReciprocal(int terms) {
    A reversed = domain.zeros(terms);
    for (int i = 1; i < terms; i++) {
      domain.copy(tail, n - i, reversed, i, 1);
    }
    domain.negate(reversed, 0, terms);
    domain.set(reversed, 0, BigInteger.ONE);
    A series = domain.constant(BigInteger.ONE);
    for (int known = 1, next; known < terms; known = next) {
      next = Math.min(terms, 2 * known);
      Method<A> method = domain.method(Method.sizeFor(next + known - 1), true);
      try (Scratch scratch = Scratch.open()) {
        A error = method.multiplyPadded(domain, scratch, reversed, 0, next, series);
        A step = method.multiplyPadded(domain, scratch, error, known, next - known, series);
        series = domain.pad(series, 0, known, domain.zeros(next));
        domain.copy(step, 0, series, known, next - known);
        domain.negate(series, known, next);
      }
    }
    for (int i = 0; i < terms; i++) {
      domain.copy(series, terms - 1 - i, reversed, i, 1);
    }
    return reversed;
  }
}
