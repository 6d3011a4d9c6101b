package org.polyring.internal.limb;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.polyring.internal.Limits;
import org.polyring.internal.Workers;
import org.polyring.internal.modular.Domain;
import org.polyring.internal.modular.Inversion;
import org.polyring.ntt.internal.Scratch;

/**
 * Arithmetic on the rows of coefficients of one basis. The linear operations serve evaluations too.
 * Out may be an operand. Immutable and thread-safe.
 */
public record CoefficientOps(Basis basis, Workers workers) {
  /** out = a. */
  public <A> void copy(Rows<A> a, Rows<?> out) {
    Rows<?> result = resultFor(out, a.length());
    workers.forEach(basis.size(), RowOps::copy, a, a.rowsOf(result));
    out.assign(result);
  }

  /** out = -a. */
  public <A> void negate(Rows<A> a, Rows<?> out) {
    Rows<?> result = resultFor(out, a.length());
    workers.forEach(basis.size(), RowOps::negate, a, a.rowsOf(result));
    out.assign(result);
  }

  /** out = a + b. */
  public <A> void add(Rows<A> a, Rows<?> b, Rows<?> out) {
    Rows<?> result = resultFor(out, Math.max(a.length(), b.length()));
    workers.forEach(basis.size(), RowOps::add, a, a.rowsOf(b), a.rowsOf(result));
    out.assign(result);
  }

  /** out = a - b. */
  public <A> void subtract(Rows<A> a, Rows<?> b, Rows<?> out) {
    Rows<?> result = resultFor(out, Math.max(a.length(), b.length()));
    workers.forEach(basis.size(), RowOps::subtract, a, a.rowsOf(b), a.rowsOf(result));
    out.assign(result);
  }

  /** out = a·b. */
  public <A> void multiply(Rows<A> a, Rows<?> b, Rows<?> out) {
    Rows<?> result = resultFor(out, productLength(a, b));
    workers.forEach(basis.size(), RowOps::multiply, a, a.rowsOf(b), a.rowsOf(result));
    out.assign(result);
  }

  /** out = c + a·b. */
  public <A> void multiplyAdd(Rows<A> a, Rows<?> b, Rows<?> c, Rows<?> out) {
    Rows<?> result = resultFor(out, Math.max(productLength(a, b), c.length()));
    workers.forEach(
        basis.size(), RowOps::multiplyAdd, a, a.rowsOf(b), a.rowsOf(c), a.rowsOf(result));
    out.assign(result);
  }

  /** out = c - a·b. */
  public <A> void multiplySubtract(Rows<A> a, Rows<?> b, Rows<?> c, Rows<?> out) {
    Rows<?> result = resultFor(out, Math.max(productLength(a, b), c.length()));
    workers.forEach(
        basis.size(), RowOps::multiplySubtract, a, a.rowsOf(b), a.rowsOf(c), a.rowsOf(result));
    out.assign(result);
  }

  /** out = a·k. */
  public <A> void scale(Rows<A> a, long k, Rows<?> out) {
    try (Scratch scratch = Scratch.open()) {
      scale(a, a.scalar(k, scratch), out);
    }
  }

  /** The same for a scalar of any size. */
  public <A> void scale(Rows<A> a, BigInteger k, Rows<?> out) {
    try (Scratch scratch = Scratch.open()) {
      scale(a, a.scalar(k, scratch), out);
    }
  }

  private <A> void scale(Rows<A> a, A[] scalar, Rows<?> out) {
    Rows<?> result = resultFor(out, a.length());
    workers.forEach(basis.size(), RowOps::scale, a, scalar, a.rowsOf(result));
    out.assign(result);
  }

  /** out = c + a·k. */
  public <A> void scaleAdd(Rows<A> a, long k, Rows<?> c, Rows<?> out) {
    try (Scratch scratch = Scratch.open()) {
      scaleAdd(a, a.scalar(k, scratch), c, out);
    }
  }

  /** The same for a scalar of any size. */
  public <A> void scaleAdd(Rows<A> a, BigInteger k, Rows<?> c, Rows<?> out) {
    try (Scratch scratch = Scratch.open()) {
      scaleAdd(a, a.scalar(k, scratch), c, out);
    }
  }

  private <A> void scaleAdd(Rows<A> a, A[] scalar, Rows<?> c, Rows<?> out) {
    Rows<?> result = resultFor(out, Math.max(a.length(), c.length()));
    workers.forEach(basis.size(), RowOps::scaleAdd, a, scalar, a.rowsOf(c), a.rowsOf(result));
    out.assign(result);
  }

  /** out = a + k, for coefficients a. */
  public <A> void addConstant(Rows<A> a, long k, Rows<?> out) {
    try (Scratch scratch = Scratch.open()) {
      addConstant(a, a.scalar(k, scratch), out);
    }
  }

  /** The same for a scalar of any size. */
  public <A> void addConstant(Rows<A> a, BigInteger k, Rows<?> out) {
    try (Scratch scratch = Scratch.open()) {
      addConstant(a, a.scalar(k, scratch), out);
    }
  }

  private <A> void addConstant(Rows<A> a, A[] scalar, Rows<?> out) {
    Rows<?> result = resultFor(out, Math.max(a.length(), 1));
    workers.forEach(basis.size(), RowOps::addConstant, a, scalar, a.rowsOf(result));
    out.assign(result);
  }

  /** out = a·x^k. */
  public <A> void shift(Rows<A> a, long k, Rows<?> out) {
    Rows<?> result = resultFor(out, shiftedLength(a, k));
    workers.forEachWithNumber(basis.size(), RowOps::shift, a, a.rowsOf(result), k);
    out.assign(result);
  }

  /** out = a·(x^k - 1). */
  public <A> void shiftMinusOne(Rows<A> a, long k, Rows<?> out) {
    Rows<?> result = resultFor(out, shiftedLength(a, k));
    workers.forEachWithNumber(basis.size(), RowOps::shiftMinusOne, a, a.rowsOf(result), k);
    out.assign(result);
  }

  /** out = a(x^g), modulo x^N ± 1. */
  public <A> void automorphism(Rows<A> a, long g, Rows<?> out) {
    workers.forEachWithNumber(basis.size(), RowOps::automorphism, a, a.rowsOf(out), g);
  }

  /** out = a^exponent, in a ring with a polynomial modulus. */
  public <A> void power(Rows<A> a, long exponent, Rows<?> out) {
    workers.forEachWithNumber(basis.size(), RowOps::power, a, a.rowsOf(out), exponent);
  }

  /**
   * Where a result is written: in out if the ring has a polynomial modulus. Otherwise in new rows of
   * this length, which out then takes over.
   */
  private Rows<?> resultFor(Rows<?> out, double length) {
    return basis.f() != null ? out : Rows.empty(basis).zeros(checkLength(length));
  }

  private static int productLength(Rows<?> a, Rows<?> b) {
    int first = a.length(), second = b.length();
    return first == 0 || second == 0 ? 0 : first + second - 1;
  }

  private static double shiftedLength(Rows<?> a, long k) {
    int length = a.length();
    return length == 0 ? 0 : length + (double) k;
  }

  /** Takes a double, which no product of a degree and an exponent overflows. */
  private int checkLength(double length) {
    if (length - 1 > Limits.MAX_DEGREE) {
      throw new IllegalArgumentException("the result's degree would pass the limit of "
          + Limits.MAX_DEGREE + "; give the ring a polynomial modulus");
    }
    Limits.checkPolynomialSize((int) length, basis.size(), basis.modulus().bitLength());
    return (int) length;
  }

  /** out = a^exponent by squaring, for an exponent that is not negative. */
  public void power(Rows<?> a, BigInteger exponent, Rows<?> out) {
    if (basis.f() == null && a.length() > 1) {
      checkLength((a.length() - 1) * exponent.doubleValue() + 1);
    }
    Rows<?> result = fromLongs(new long[] {1});
    for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
      multiply(result, result, result);
      if (exponent.testBit(bit)) {
        multiply(result, a, result);
      }
      if (basis.f() == null && basis.modulus().signum() == 0) {
        checkGrowth(result, bit);
      }
    }
    copy(result, out);
    wipe(result);
  }

  /**
   * Refuses an exact power before it is large. A coefficient is at most the polynomial's size on the
   * unit circle, each squaring squares that size, and it is at most the sum of the coefficients.
   */
  private static void checkGrowth(Rows<?> soFar, int squarings) {
    int bits = Arrays.stream(soFar.toBigIntegers(0, soFar.length()))
        .mapToInt(c -> c.abs().bitLength())
        .max()
        .orElse(0);
    if (Math.scalb(bits - 1.0, squarings) > Limits.MAX_BITS + Integer.SIZE) {
      throw new IllegalArgumentException(
          "an exact integer in the power would grow past the limit of " + Limits.MAX_BITS
              + " bits; give the ring a coefficient modulus");
    }
  }

  /** out = 1/a, in a ring with both moduli. If there is no inverse, out stays as it was. */
  public <A> void invert(Rows<A> a, Rows<?> out) {
    Rows<?> inverse = zero();
    try {
      workers.forEach(
          basis.size(),
          i -> Inversion.invert(a.ring(i).quotient(), a.rows[i], a.rowsOf(inverse)[i]));
      copy(inverse, out);
    } finally {
      wipe(inverse);
    }
  }

  /** Horner's rule. */
  public <A> BigInteger evaluate(Rows<A> a, BigInteger x) {
    Rows<?> value = Rows.empty(basis).zeros(1);
    workers.forEach(basis.size(), i -> {
      Domain<A> domain = a.domain(i);
      A sum = a.rowsOf(value)[i], point = domain.constant(x), next = domain.zeros(1);
      for (int j = a.length() - 1; j >= 0; j--) {
        domain.copy(a.rows[i], j, next, 0, 1);
        domain.addScaled(sum, 0, point, 0, next, 0, 1);
        domain.copy(next, 0, sum, 0, 1);
      }
    });
    return value.get(0);
  }

  /** Overwrites a value with zero. */
  public <A> void wipe(Rows<A> a) {
    workers.forEach(basis.size(), RowOps::clear, a);
    a.assign(a);
  }

  /** Overwrites a value with N signed coefficients, which are not one of its rows. */
  public <A> void load(long[] values, Rows<A> out) {
    workers.forEach(basis.size(), RowOps::load, out, values);
  }

  /** A new zero. */
  public Rows<?> zero() {
    return Rows.empty(basis).zeros(basis.f() == null ? 0 : basis.degree());
  }

  /** Imports signed coefficients. */
  public Rows<?> fromLongs(long[] values) {
    return build(Rows.empty(basis), values.length, (domain, row) -> domain.load(values, row));
  }

  /** Imports signed coefficients. */
  public Rows<?> fromBigIntegers(BigInteger[] values) {
    return build(Rows.empty(basis), values.length, (domain, row) -> domain.load(values, row));
  }

  /** Imports residues[limb][index]. */
  public Rows<?> fromResidues(long[][] residues) {
    Imports.checkResidues(basis.requireWords(), residues);
    Rows<?> value = zero();
    copy(new Rows.Words(basis, residues), value);
    return value;
  }

  /** The scalar with one signed residue for each limb. */
  public BigInteger scalar(long[] residues) {
    Imports.checkOnePerLimb(basis.requireWords(), residues.length, "residues");
    Rows<long[]> scalar = new Rows.Words(basis, new long[residues.length][]);
    Arrays.setAll(scalar.rows, i -> scalar.domain(i).constant(BigInteger.valueOf(residues[i])));
    return scalar.get(0);
  }

  private <A> Rows<A> build(Rows<A> value, int length, BiConsumer<Domain<A>, A> load) {
    Imports.checkLength(basis, length);
    workers.forEach(basis.size(), i -> {
      A row = value.domain(i).zeros(length);
      load.accept(value.domain(i), row);
      value.rows[i] = value.ring(i).reduce(row);
    });
    return value.assign(value);
  }
}
