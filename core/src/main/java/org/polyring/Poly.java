package org.polyring;

import static java.util.Objects.requireNonNull;

import java.io.Serial;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.limb.Rows;
import org.polyring.internal.modular.Divisor;

/**
 * An element of a {@link Ring}, held as coefficients.
 *
 * <p>A polynomial is a mutable buffer. Each operation comes in two forms: one returns a new value,
 * and one writes only its last argument, out, and returns it. Out may be an operand, and a refused
 * call leaves it as it was. In a word or RNS ring with a polynomial modulus, the second form
 * allocates nothing once warm. Operands must be in equal rings.
 *
 * <p>Products take O(N log N) time, and the other operations O(N). Threads may share a value that
 * none of them writes. Views of limbs need a polynomial modulus.
 */
public final class Poly extends RingElement {
  /**
   * The highest nonzero term of a polynomial; degree 0 and coefficient 0 for the zero polynomial.
   *
   * @param degree its exponent
   * @param coefficient as in {@link #toBigIntegers}
   */
  public record Term(int degree, BigInteger coefficient) {
    // On JDK 17, a record's own equals would pin the class loader.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Term that
          && degree == that.degree
          && Objects.equals(coefficient, that.coefficient);
    }

    @Override
    public int hashCode() {
      return 31 * degree + Objects.hashCode(coefficient);
    }
  }

  // The value that Java derived for the first release.
  @Serial
  private static final long serialVersionUID = 7598278414438697380L;

  Poly(Ring ring, Rows<?> rows) {
    super(ring, rows);
  }

  /** The sum. */
  public Poly add(Poly b) {
    return add(b, ring.zero());
  }

  /** As {@link #add(Poly)}, into out. */
  public Poly add(Poly b, Poly out) {
    ring.ops.add(rows, rows(b, "b"), rows(out, "out"));
    return out;
  }

  /** The difference. */
  public Poly subtract(Poly b) {
    return subtract(b, ring.zero());
  }

  /** As {@link #subtract(Poly)}, into out. */
  public Poly subtract(Poly b, Poly out) {
    ring.ops.subtract(rows, rows(b, "b"), rows(out, "out"));
    return out;
  }

  /** The negative. */
  public Poly negate() {
    return negate(ring.zero());
  }

  /** As {@link #negate()}, into out. */
  public Poly negate(Poly out) {
    ring.ops.negate(rows, rows(out, "out"));
    return out;
  }

  /** The product with any signed scalar. */
  public Poly multiply(long c) {
    return multiply(c, ring.zero());
  }

  /** As {@link #multiply(long)}, into out. */
  public Poly multiply(long c, Poly out) {
    ring.ops.scale(rows, c, rows(out, "out"));
    return out;
  }

  /** The product with any signed scalar, whose reduction takes variable time. */
  public Poly multiply(BigInteger c) {
    return multiply(c, ring.zero());
  }

  /** As {@link #multiply(BigInteger)}, into out. */
  public Poly multiply(BigInteger c, Poly out) {
    ring.ops.scale(rows, requireNonNull(c, "the scalar"), rows(out, "out"));
    return out;
  }

  /** The sum with any signed constant. */
  public Poly add(long c) {
    return add(c, ring.zero());
  }

  /** As {@link #add(long)}, into out. */
  public Poly add(long c, Poly out) {
    ring.ops.addConstant(rows, c, rows(out, "out"));
    return out;
  }

  /** The sum with any signed constant, whose reduction takes variable time. */
  public Poly add(BigInteger c) {
    return add(c, ring.zero());
  }

  /** As {@link #add(BigInteger)}, into out. */
  public Poly add(BigInteger c, Poly out) {
    ring.ops.addConstant(rows, requireNonNull(c, "the scalar"), rows(out, "out"));
    return out;
  }

  /** The ring product. */
  public Poly multiply(Poly b) {
    return multiply(b, ring.zero());
  }

  /** As {@link #multiply(Poly)}, into out. */
  public Poly multiply(Poly b, Poly out) {
    ring.ops.multiply(rows, rows(b, "b"), rows(out, "out"));
    return out;
  }

  /** The product with an operand prepared in this ring, or in one with more limbs. */
  public Poly multiply(PreparedPoly b) {
    return multiply(b, ring.zero());
  }

  /** As {@link #multiply(PreparedPoly)}, into out. */
  public Poly multiply(PreparedPoly b, Poly out) {
    b.matrix.limbs.multiplyEntry(rows, rows(out, "out"), ring.workers);
    return out;
  }

  /** this·b + c. */
  public Poly multiplyAdd(Poly b, Poly c) {
    return multiplyAdd(b, c, ring.zero());
  }

  /** As {@link #multiplyAdd(Poly, Poly)}, into out. */
  public Poly multiplyAdd(Poly b, Poly c, Poly out) {
    ring.ops.multiplyAdd(rows, rows(b, "b"), rows(c, "c"), rows(out, "out"));
    return out;
  }

  /** this·b + c, for any signed scalar b. */
  public Poly multiplyAdd(long b, Poly c) {
    return multiplyAdd(b, c, ring.zero());
  }

  /** As {@link #multiplyAdd(long, Poly)}, into out. */
  public Poly multiplyAdd(long b, Poly c, Poly out) {
    ring.ops.scaleAdd(rows, b, rows(c, "c"), rows(out, "out"));
    return out;
  }

  /** this·b + c, for any signed scalar b, whose reduction takes variable time. */
  public Poly multiplyAdd(BigInteger b, Poly c) {
    return multiplyAdd(b, c, ring.zero());
  }

  /** As {@link #multiplyAdd(BigInteger, Poly)}, into out. */
  public Poly multiplyAdd(BigInteger b, Poly c, Poly out) {
    ring.ops.scaleAdd(rows, requireNonNull(b, "the scalar"), rows(c, "c"), rows(out, "out"));
    return out;
  }

  /** c - this·b. */
  public Poly multiplySubtract(Poly b, Poly c) {
    return multiplySubtract(b, c, ring.zero());
  }

  /** As {@link #multiplySubtract(Poly, Poly)}, into out. */
  public Poly multiplySubtract(Poly b, Poly c, Poly out) {
    ring.ops.multiplySubtract(rows, rows(b, "b"), rows(c, "c"), rows(out, "out"));
    return out;
  }

  /**
   * this·x^k. A negative k needs a polynomial modulus whose constant term is a unit. Unless that
   * modulus is x^N ± 1, a k outside [0, N] costs O(log k) products.
   */
  public Poly multiplyByMonomial(long k) {
    return multiplyByMonomial(k, ring.zero());
  }

  /** As {@link #multiplyByMonomial(long)}, into out. */
  public Poly multiplyByMonomial(long k, Poly out) {
    ring.ops.shift(rows, checkShift(k), rows(out, "out"));
    return out;
  }

  /** this·(x^k - 1), the step of a blind rotation; k is as in {@link #multiplyByMonomial(long)}. */
  public Poly multiplyByMonomialMinusOne(long k) {
    return multiplyByMonomialMinusOne(k, ring.zero());
  }

  /** As {@link #multiplyByMonomialMinusOne(long)}, into out. */
  public Poly multiplyByMonomialMinusOne(long k, Poly out) {
    ring.ops.shiftMinusOne(rows, checkShift(k), rows(out, "out"));
    return out;
  }

  private long checkShift(long k) {
    if (k < 0 && !ring.basis.invertsX()) {
      throw new IllegalArgumentException("k is " + k + ", but x has no inverse in " + ring);
    }
    return k;
  }

  /** This to a power that is not negative, in O(log exponent) products that depend on it. */
  public Poly power(long exponent) {
    return power(exponent, ring.zero());
  }

  /** As {@link #power(long)}, into out. */
  public Poly power(long exponent, Poly out) {
    if (exponent < 0) {
      throw new IllegalArgumentException("exponent is " + exponent + ", but must not be negative");
    }
    if (!ring.hasDegree()) {
      return power(BigInteger.valueOf(exponent), out);
    }
    ring.ops.power(rows, exponent, rows(out, "out"));
    return out;
  }

  /** This to any power. A negative one needs an {@link #inverse()}. */
  public Poly power(BigInteger exponent) {
    return power(exponent, ring.zero());
  }

  /** As {@link #power(BigInteger)}, into out. It allocates. */
  public Poly power(BigInteger exponent, Poly out) {
    Rows<?> result = rows(out, "out");
    ring.ops.power(exponent.signum() < 0 ? inverse(out).rows : rows, exponent.abs(), result);
    return out;
  }

  /**
   * The polynomial whose product with this is 1, in a ring with both moduli. Unlike the rest of the
   * arithmetic, it allocates, and its time depends on the value. Modulo x^N ± 1 with N a power of
   * two it costs 2 log N products; for any other f it is quadratic, and N is at most 16,384.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Poly inverse() {
    return inverse(ring.zero());
  }

  /** As {@link #inverse()}, into out. */
  public Poly inverse(Poly out) {
    if (!ring.hasDegree() || !ring.hasModulus()) {
      throw new IllegalArgumentException(
          "an inverse needs a coefficient modulus and a polynomial modulus, but the ring is "
              + ring);
    }
    ring.ops.invert(rows, rows(out, "out"));
    return out;
  }

  /** This with x replaced by x^g: modulo x^N + 1 for g coprime to 2N, or x^N - 1 and N. */
  public Poly automorphism(long g) {
    return automorphism(g, ring.zero());
  }

  /** As {@link #automorphism(long)}, into out. */
  public Poly automorphism(long g, Poly out) {
    ring.basis.divisor().checkGaloisElement(g, ring.basis.modulus());
    ring.ops.automorphism(rows, g, rows(out, "out"));
    return out;
  }

  /** The same value in NTT form, in a ring that {@link Ring#hasNtt has one}. */
  public NttPoly toNtt() {
    return toNtt(ring.zeroNtt());
  }

  /** As {@link #toNtt()}, into out. */
  public NttPoly toNtt(NttPoly out) {
    long[][] result = rows(out, "out").words();
    ring.ntt.forward(rows.words(), result);
    return out;
  }

  /** A snapshot of this value that multiplies faster, for keys. Needs a polynomial modulus. */
  public PreparedPoly prepare() {
    return new PreparedPoly(PreparedMatrix.of(List.of(List.of(this))));
  }

  /** The value at x of the representative of degree below N, modulo q. */
  public BigInteger evaluate(BigInteger x) {
    return ring.ops.evaluate(rows, x);
  }

  /** The highest nonzero term. The time depends on where it is. */
  public Term leadingTerm() {
    int degree = rows.leadingIndex();
    return degree < 0 ? new Term(0, BigInteger.ZERO) : new Term(degree, rows.get(degree));
  }

  /**
   * The N coefficients in [0, q), lowest degree first. Without a polynomial modulus they end at the
   * leading term; exact integers keep their sign.
   */
  public BigInteger[] toBigIntegers() {
    return rows.toBigIntegers(0, rows.length());
  }

  /** The coefficients in (-q/2, q/2]. */
  public BigInteger[] toCenteredBigIntegers() {
    BigInteger[] values = toBigIntegers();
    Arrays.setAll(values, j -> Divisor.center(values[j], ring.basis.modulus()));
    return values;
  }

  /**
   * The coefficients in [0, q), as unsigned bits.
   *
   * @throws IllegalArgumentException if q exceeds 2^64, or there is none
   */
  public long[] toLongs() {
    if (ring.modulus().subtract(BigInteger.ONE).bitLength() > Long.SIZE) {
      throw new IllegalArgumentException(
          "the modulus of " + ring + " exceeds 2^64; use toBigIntegers");
    }
    return isOneWord()
        ? array(0).clone()
        : Arrays.stream(toBigIntegers()).mapToLong(BigInteger::longValue).toArray();
  }

  /**
   * The coefficients in (-q/2, q/2], except that modulo 2^64 the coefficient 2^63 reads as -2^63.
   *
   * @throws IllegalArgumentException if one of them does not fit a long
   */
  public long[] toCenteredLongs() {
    if (isOneWord()) {
      long q = ring.modulus().longValue(), half = q >>> 1;
      return Arrays.stream(array(0)).map(x -> x - (((half - x) >> 63) & q)).toArray();
    }
    BigInteger[] values = toCenteredBigIntegers();
    for (int j = 0; j < values.length; j++) {
      if (values[j].bitLength() >= Long.SIZE) {
        throw new IllegalArgumentException(
            "coefficient " + j + " does not fit a long; use toCenteredBigIntegers");
      }
    }
    return Arrays.stream(values).mapToLong(BigInteger::longValue).toArray();
  }

  /** A copy of the residues, by limb and then index, in a word or RNS ring. */
  public long[][] toResidues() {
    return rows.copyWords();
  }

  /** Overwrites this value as {@link Ring#fromLongs} would make it. N coefficients allocate nothing. */
  public Poly setLongs(long... coefficients) {
    if (!ring.hasDegree() || coefficients.length != ring.degree()) {
      return ring.fromLongs(coefficients).copyTo(this);
    }
    ring.ops.load(coefficients, rows);
    return this;
  }

  /** The terms of {@link #toBigIntegers}, which print as polynomial text. */
  public IntPolynomial toPolynomial() {
    SortedMap<Integer, BigInteger> terms = new TreeMap<>();
    BigInteger[] values = toBigIntegers();
    for (int j = 0; j < values.length; j++) {
      if (values[j].signum() != 0) {
        terms.put(j, values[j]);
      }
    }
    return IntPolynomial.of(terms);
  }

  /** A view of the limbs from one index up to another. It shares writes and wipes with this. */
  public Poly limbs(int from, int to) {
    return restrict(ring.limbs(from, to));
  }

  /** A view of the limbs that a ring has, in its order. Each must be a limb of this ring. */
  public Poly restrict(Ring subBasis) {
    ring.basis.divisor();
    return new Poly(subBasis, rows.select(subBasis.basis));
  }

  /** A view of this value's limbs and then the other's, in {@link Ring#join the joined ring}. */
  public Poly join(Poly other) {
    ring.basis.divisor();
    Ring joined = ring.join(other.ring);
    return new Poly(joined, rows.join(other.rows, joined.basis));
  }

  /** An independent copy. */
  public Poly copy() {
    return copyTo(ring.zero());
  }

  /** Copies this value into out, and returns out. */
  public Poly copyTo(Poly out) {
    ring.ops.copy(rows, rows(out, "out"));
    return out;
  }

  private boolean isOneWord() {
    return ring.limbCount() == 1 && ring.basis.hasWords();
  }

  /** Names the ring, and never shows a coefficient. */
  @Override
  public String toString() {
    return "Poly in " + ring;
  }
}
