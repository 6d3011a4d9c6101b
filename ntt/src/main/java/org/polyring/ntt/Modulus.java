package org.polyring.ntt;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.elementwise.Elementwise;

/**
 * Arithmetic modulo any q from 1 to 2^63 - 1, on scalars and elementwise on arrays.
 *
 * <p>Operands are residues in [0, q) unless a method says otherwise, and so are results. The
 * arrays of one call have one length; out may be an operand, and is returned. Only {@link #inverse}
 * divides or branches on a residue. Immutable and thread-safe; warm array calls allocate nothing.
 */
public final class Modulus {
  private final Reducer m;
  private final Elementwise arrays;

  private Modulus(long q) {
    m = new Reducer(q);
    arrays = new Elementwise(m);
  }

  /** The arithmetic modulo a positive q, which need not be prime. */
  public static Modulus of(long q) {
    if (q < 1) {
      throw new IllegalArgumentException("modulus " + q + " must be from 1 to 2^63 - 1");
    }
    return new Modulus(q);
  }

  /** The modulus q. */
  public long value() {
    return m.q;
  }

  /** Reduces any signed value. */
  public long reduce(long x) {
    return m.reduce(x);
  }

  /** Reduces any signed values. */
  public long[] reduce(long[] a, long[] out) {
    Checks.length("a", a, out.length);
    arrays.reduce(a, out, out.length);
    return out;
  }

  /** Reduces 64 bits read as unsigned. */
  public long reduceUnsigned(long x) {
    return m.reduceUnsigned(x);
  }

  /** The representative of a residue in (-q/2, q/2]. */
  public long center(long a) {
    return m.center(residue(a));
  }

  /** The representatives in (-q/2, q/2]. */
  public long[] center(long[] a, long[] out) {
    arrays.center(residues("a", a, out), out, out.length);
    return out;
  }

  /** a + b. */
  public long add(long a, long b) {
    return m.add(residue(a), residue(b));
  }

  /** out = a + b. */
  public long[] add(long[] a, long[] b, long[] out) {
    arrays.add(residues("a", a, out), residues("b", b, out), out, out.length);
    return out;
  }

  /** a - b. */
  public long subtract(long a, long b) {
    return m.subtract(residue(a), residue(b));
  }

  /** out = a - b. */
  public long[] subtract(long[] a, long[] b, long[] out) {
    arrays.subtract(residues("a", a, out), residues("b", b, out), out, out.length);
    return out;
  }

  /** -a. */
  public long negate(long a) {
    return m.subtract(0, residue(a));
  }

  /** out = -a. */
  public long[] negate(long[] a, long[] out) {
    arrays.negate(residues("a", a, out), out, 0, out.length);
    return out;
  }

  /** a·b. */
  public long multiply(long a, long b) {
    return m.multiply(residue(a), residue(b));
  }

  /** out = a·b. */
  public long[] multiply(long[] a, long[] b, long[] out) {
    arrays.multiply(residues("a", a, out), residues("b", b, out), out, out.length);
    return out;
  }

  /** out = a·constant, for any signed constant, which is prepared once for the whole array. */
  public long[] multiply(long[] a, long constant, long[] out) {
    arrays.scale(residues("a", a, out), m.reduce(constant), out, out.length);
    return out;
  }

  /** a·b + c. */
  public long multiplyAdd(long a, long b, long c) {
    return add(multiply(a, b), c);
  }

  /** out = a·b + c. */
  public long[] multiplyAdd(long[] a, long[] b, long[] c, long[] out) {
    arrays.multiplyAdd(
        residues("a", a, out), residues("b", b, out), 1, residues("c", c, out), out, out.length);
    return out;
  }

  /** out = a·constant + c, for any signed constant. */
  public long[] multiplyAdd(long[] a, long constant, long[] c, long[] out) {
    arrays.scaleAdd(
        residues("a", a, out), m.reduce(constant), residues("c", c, out), out, out.length);
    return out;
  }

  /** out = c - a·b. */
  public long[] multiplySubtract(long[] a, long[] b, long[] c, long[] out) {
    arrays.multiplyAdd(
        residues("a", a, out), residues("b", b, out), -1, residues("c", c, out), out, out.length);
    return out;
  }

  /** out = the sum of a[i]·b[i] over the first count rows, reduced late. Out is no operand. */
  public long[] innerProduct(long[][] a, long[][] b, int count, long[] out) {
    int rows = Math.min(a.length, b.length);
    if (count < 0 || count > rows) {
      throw new IllegalArgumentException("count is " + count + ", but must be from 0 to " + rows);
    }
    for (int i = 0; i < count; i++) {
      if (residues("a row of a", a[i], out) == out || residues("a row of b", b[i], out) == out) {
        throw new IllegalArgumentException("out is also row " + i + "; use a separate array");
      }
    }
    arrays.innerProduct(a, b, count, out, out.length);
    return out;
  }

  /** A residue to a power that is not negative, in time that depends on the exponent. */
  public long power(long base, long exponent) {
    if (exponent < 0) {
      throw new IllegalArgumentException("exponent " + exponent + " is negative; invert the base");
    }
    return m.power(residue(base), exponent);
  }

  /**
   * The inverse of any signed value, in time that depends on it.
   *
   * @throws IllegalArgumentException if it shares a factor with q
   */
  public long inverse(long a) {
    try {
      return BigInteger.valueOf(a).modInverse(BigInteger.valueOf(value())).longValue();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(
          "the value has no inverse, as it shares a factor with the modulus " + value(), e);
    }
  }

  private long residue(long a) {
    assert 0 <= a && a < value() : "an operand is outside [0, q)";
    return a;
  }

  private long[] residues(String name, long[] a, long[] out) {
    Checks.length(name, a, out.length);
    assert m.areResidues(a, a.length) : name + " has an entry outside [0, q)";
    return a;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Modulus that && value() == that.value();
  }

  @Override
  public int hashCode() {
    return Long.hashCode(value());
  }

  @Override
  public String toString() {
    return "Modulus[" + value() + "]";
  }
}
