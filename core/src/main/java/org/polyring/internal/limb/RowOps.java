package org.polyring.internal.limb;

import org.polyring.internal.modular.Domain;
import org.polyring.ntt.internal.Scratch;

/**
 * What {@link CoefficientOps} does in limb i. The first operand is a value, which knows the limb's
 * arithmetic, and the others are tables of rows. A scalar is a row of one entry. Out may be an
 * operand; without a polynomial modulus, it has the length of the result.
 */
final class RowOps {
  private RowOps() {}

  static <A> void clear(Rows<A> a, int i) {
    a.domain(i).clear(a.rows[i], 0, a.length());
  }

  static <A> void load(Rows<A> out, int i, long[] values) {
    out.domain(i).load(values, out.rows[i]);
  }

  static <A> void copy(Rows<A> a, int i, A[] out) {
    Domain<A> domain = a.domain(i);
    domain.copy(a.rows[i], 0, out[i], 0, domain.length(out[i]));
  }

  static <A> void negate(Rows<A> a, int i, A[] out) {
    Domain<A> domain = a.domain(i);
    copy(a, i, out);
    domain.negate(out[i], 0, domain.length(out[i]));
  }

  static <A> void add(Rows<A> a, int i, A[] b, A[] out) {
    Domain<A> domain = a.domain(i);
    int n = domain.length(out[i]);
    domain.add(domain.fit(a.rows[i], n), domain.fit(b[i], n), out[i], n);
  }

  static <A> void subtract(Rows<A> a, int i, A[] b, A[] out) {
    Domain<A> domain = a.domain(i);
    int n = domain.length(out[i]);
    domain.subtract(domain.fit(a.rows[i], n), domain.fit(b[i], n), out[i], n);
  }

  static <A> void multiply(Rows<A> a, int i, A[] b, A[] out) {
    a.ring(i).multiply(a.rows[i], b[i], out[i]);
  }

  static <A> void multiplyAdd(Rows<A> a, int i, A[] b, A[] c, A[] out) {
    Domain<A> domain = a.domain(i);
    int n = domain.length(out[i]);
    try (Scratch scratch = Scratch.open()) {
      A product = domain.temporary(scratch, n);
      a.ring(i).multiply(a.rows[i], b[i], product);
      domain.add(domain.fit(c[i], n), product, out[i], n);
    }
  }

  static <A> void multiplySubtract(Rows<A> a, int i, A[] b, A[] c, A[] out) {
    Domain<A> domain = a.domain(i);
    int n = domain.length(out[i]);
    try (Scratch scratch = Scratch.open()) {
      A product = domain.temporary(scratch, n);
      a.ring(i).multiply(a.rows[i], b[i], product);
      domain.subtract(domain.fit(c[i], n), product, out[i], n);
    }
  }

  static <A> void scale(Rows<A> a, int i, A[] scalar, A[] out) {
    Domain<A> domain = a.domain(i);
    domain.scale(a.rows[i], scalar[i], out[i], domain.length(out[i]));
  }

  static <A> void scaleAdd(Rows<A> a, int i, A[] scalar, A[] c, A[] out) {
    Domain<A> domain = a.domain(i);
    int n = domain.length(out[i]);
    domain.scaleAdd(domain.fit(a.rows[i], n), scalar[i], domain.fit(c[i], n), out[i], n);
  }

  /** Overwrites the scalar. */
  static <A> void addConstant(Rows<A> a, int i, A[] scalar, A[] out) {
    Domain<A> domain = a.domain(i);
    int n = domain.length(out[i]);
    A row = domain.fit(a.rows[i], n);
    domain.add(scalar[i], row, scalar[i], 1); // First, since an exact sum may be refused.
    domain.copy(row, 0, out[i], 0, n);
    domain.copy(scalar[i], 0, out[i], 0, 1);
  }

  static <A> void shift(Rows<A> a, int i, A[] out, long k) {
    a.ring(i).shift(a.rows[i], k, out[i]);
  }

  static <A> void shiftMinusOne(Rows<A> a, int i, A[] out, long k) {
    Domain<A> domain = a.domain(i);
    int n = domain.length(out[i]);
    try (Scratch scratch = Scratch.open()) {
      A shifted = domain.temporary(scratch, n);
      a.ring(i).shift(a.rows[i], k, shifted);
      domain.subtract(shifted, domain.fit(a.rows[i], n), out[i], n);
    }
  }

  static <A> void power(Rows<A> a, int i, A[] out, long exponent) {
    a.ring(i).quotient().power(a.rows[i], exponent, out[i]);
  }

  static <A> void automorphism(Rows<A> a, int i, A[] out, long g) {
    a.ring(i).quotient().automorphism(a.rows[i], g, out[i]);
  }
}
