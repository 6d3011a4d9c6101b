package org.polyring.internal.limb;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;
import org.polyring.internal.modular.Domain;
import org.polyring.internal.modular.Inversion;
import org.polyring.internal.modular.PolynomialRing;
import org.polyring.ntt.internal.Scratch;

/**
 * Arithmetic on the rows of coefficients of one basis. The linear operations serve evaluations too.
 * Out may be an operand. Immutable and thread-safe.
 */
public record CoefficientOps(Basis basis, Workers workers) {
  /** What {@link #apply} writes, from operands a, b and c and a number k. */
  public enum Op {
    /** a. */
    COPY,
    /** -a. */
    NEGATE,
    /** a + b. */
    ADD,
    /** a - b. */
    SUBTRACT,
    /** a·b. */
    MULTIPLY,
    /** c + a·b. */
    MULTIPLY_ADD,
    /** c - a·b. */
    MULTIPLY_SUBTRACT,
    /** a·b, for a scalar b. */
    SCALE,
    /** c + a·b, for a scalar b. */
    SCALE_ADD,
    /** a + b, for a scalar b. */
    ADD_CONSTANT,
    /** a + b in every entry, for a scalar b and evaluations a. */
    ADD_TO_ALL,
    /** a·x^k. */
    SHIFT,
    /** a·(x^k - 1). */
    SHIFT_MINUS_ONE,
    /** a^k, modulo f. */
    POWER,
    /** a(x^k), modulo x^N ± 1. */
    AUTOMORPHISM
  }

  /** An operation on a and k. */
  public <A> void apply(Op op, Rows<A> a, long k, Rows<?> out) {
    run(op, a, a.rows, a, k, out);
  }

  /** An operation on polynomials a, b and c. One that takes no c ignores it. */
  public <A> void apply(Op op, Rows<A> a, Rows<?> b, Rows<?> c, Rows<?> out) {
    run(op, a, a.rowsOf(b), c, 0, out);
  }

  /** An operation with a scalar b: the wide one if there is one, and otherwise the narrow one. */
  public <A> void apply(
      Op op, Rows<A> a, long narrow, @Nullable BigInteger wide, Rows<?> c, Rows<?> out) {
    try (Scratch scratch = Scratch.open()) {
      A[] b = a.table(scratch, basis.size());
      for (int i = 0; i < b.length; i++) {
        b[i] = wide == null
            ? a.domain(i).constant(scratch, narrow)
            : a.domain(i).constant(scratch, wide);
      }
      run(op, a, b, c, 0, out);
    }
  }

  private <A> void run(Op op, Rows<A> a, A[] b, Rows<?> c, long k, Rows<?> out) {
    Rows<?> result = basis.f() != null
        ? out
        : Rows.empty(basis)
            .zeros(freeLength(op, a.length(), a.domain(0).length(b[0]), c.length(), k));
    workers.forEach(
        basis.size(), CoefficientOps::onLimb, op, a, b, a.rowsOf(c), k, a.rowsOf(result));
    out.assign(result);
  }

  private static <A> void onLimb(
      Op op, int i, Rows<A> first, A[] second, A[] third, long k, A[] result) {
    PolynomialRing<A> ring = first.ring(i);
    Domain<A> domain = ring.domain;
    A a = first.rows[i], b = second[i], c = third[i], out = result[i];
    int n = domain.length(out);
    switch (op) {
      case COPY, NEGATE -> {
        domain.copy(a, 0, out, 0, n);
        domain.negate(out, 0, op == Op.NEGATE ? n : 0);
      }
      case ADD -> domain.add(domain.fit(a, n), domain.fit(b, n), out, n);
      case SUBTRACT -> domain.subtract(domain.fit(a, n), domain.fit(b, n), out, n);
      case MULTIPLY -> ring.multiply(a, b, out);
      case SCALE -> domain.scale(a, b, out, n);
      case SCALE_ADD -> domain.scaleAdd(domain.fit(a, n), b, domain.fit(c, n), out, n);
      case ADD_CONSTANT -> {
        domain.add(b, domain.fit(a, n), b, 1); // First, since an exact sum may be refused.
        domain.copy(domain.fit(a, n), 0, out, 0, n);
        domain.copy(b, 0, out, 0, 1);
      }
      case SHIFT -> ring.shift(a, k, out);
      case POWER -> ring.quotient().power(a, k, out);
      case AUTOMORPHISM -> ring.quotient().automorphism(a, k, out);
      default -> withTemporary(op, ring, a, b, c, k, out);
    }
  }

  private static <A> void withTemporary(
      Op op, PolynomialRing<A> ring, A a, A b, A c, long k, A out) {
    Domain<A> domain = ring.domain;
    int n = domain.length(out);
    try (Scratch scratch = Scratch.open()) {
      A term = domain.temporary(scratch, n);
      if (op == Op.SHIFT_MINUS_ONE) {
        ring.shift(a, k, term);
        domain.subtract(term, domain.fit(a, n), out, n);
      } else if (op == Op.ADD_TO_ALL) {
        Arrays.fill((long[]) term, ((long[]) b)[0]); // Evaluations are words.
        domain.add(a, term, out, n);
      } else if (op == Op.MULTIPLY_ADD) {
        ring.multiply(a, b, term);
        domain.add(domain.fit(c, n), term, out, n);
      } else {
        ring.multiply(a, b, term);
        domain.subtract(domain.fit(c, n), term, out, n);
      }
    }
  }

  /** The length of a result when there is no polynomial modulus, from those of the operands. */
  private int freeLength(Op op, int a, int b, int c, long k) {
    int product = a == 0 || b == 0 ? 0 : a + b - 1;
    return checkLength(
        switch (op) {
          case ADD, SUBTRACT, ADD_CONSTANT -> Math.max(a, b);
          case MULTIPLY -> product;
          case MULTIPLY_ADD, MULTIPLY_SUBTRACT, SCALE_ADD -> Math.max(product, c);
          case SHIFT, SHIFT_MINUS_ONE -> a == 0 ? 0 : a + (double) k;
          default -> a;
        });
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
      apply(Op.MULTIPLY, result, result, result, result);
      if (exponent.testBit(bit)) {
        apply(Op.MULTIPLY, result, a, a, result);
      }
      if (basis.f() == null && basis.modulus().signum() == 0) {
        checkGrowth(result, bit);
      }
    }
    apply(Op.COPY, result, 0, out);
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
      apply(Op.COPY, inverse, 0, out);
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
    workers.forEach(
        basis.size(), (x, i, y, z) -> x.domain(i).clear(z[i], 0, x.length()), a, a, a.rows);
    a.assign(a);
  }

  /** Overwrites a value with N signed coefficients, which are not one of its rows. */
  public <A> void load(long[] values, Rows<A> out) {
    workers.forEach(
        basis.size(), (z, i, x, rows) -> z.domain(i).load(x, rows[i]), out, values, out.rows);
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
    apply(Op.COPY, new Rows.Words(basis, residues), 0, value);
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
