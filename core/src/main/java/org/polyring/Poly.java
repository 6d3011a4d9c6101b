package org.polyring;

import static java.util.Objects.requireNonNull;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.engine.Divisor;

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
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public final class Poly implements Serializable {
  /**
   * The highest nonzero term of a polynomial; degree 0 and coefficient 0 for the zero polynomial.
   *
   * @param degree its exponent
   * @param coefficient as in {@link #toBigIntegers}
   */
  public record Term(int degree, BigInteger coefficient) {}

  private final Ring ring;
  final Object[] rows;

  Poly(Ring ring, Object[] rows) {
    this.ring = ring;
    this.rows = rows;
  }

  /** The ring that this belongs to. */
  public Ring ring() {
    return ring;
  }

  /** The sum. */
  public Poly add(Poly b) {
    return add(b, ring.zero());
  }

  /** As {@link #add(Poly)}, into out. */
  public Poly add(Poly b, Poly out) {
    ring.engine.add(rows, rows(b, "b"), false, rows(out, "out"));
    return out;
  }

  /** The difference. */
  public Poly subtract(Poly b) {
    return subtract(b, ring.zero());
  }

  /** As {@link #subtract(Poly)}, into out. */
  public Poly subtract(Poly b, Poly out) {
    ring.engine.add(rows, rows(b, "b"), true, rows(out, "out"));
    return out;
  }

  /** The negative. */
  public Poly negate() {
    return negate(ring.zero());
  }

  /** As {@link #negate()}, into out. */
  public Poly negate(Poly out) {
    ring.engine.copy(rows, true, rows(out, "out"));
    return out;
  }

  /** The product with any signed scalar. */
  public Poly multiply(long c) {
    return multiply(c, ring.zero());
  }

  /** As {@link #multiply(long)}, into out. */
  public Poly multiply(long c, Poly out) {
    ring.engine.scale(rows, c, null, rows(out, "out"));
    return out;
  }

  /** The product with any signed scalar, whose reduction takes variable time. */
  public Poly multiply(BigInteger c) {
    return multiply(c, ring.zero());
  }

  /** As {@link #multiply(BigInteger)}, into out. */
  public Poly multiply(BigInteger c, Poly out) {
    ring.engine.scale(rows, 0, requireNonNull(c, "c"), rows(out, "out"));
    return out;
  }

  /** The sum with any signed constant. */
  public Poly add(long c) {
    return add(c, ring.zero());
  }

  /** As {@link #add(long)}, into out. */
  public Poly add(long c, Poly out) {
    ring.engine.addConstant(rows, c, null, rows(out, "out"));
    return out;
  }

  /** The sum with any signed constant, whose reduction takes variable time. */
  public Poly add(BigInteger c) {
    return add(c, ring.zero());
  }

  /** As {@link #add(BigInteger)}, into out. */
  public Poly add(BigInteger c, Poly out) {
    ring.engine.addConstant(rows, 0, requireNonNull(c, "c"), rows(out, "out"));
    return out;
  }

  /** The ring product. */
  public Poly multiply(Poly b) {
    return multiply(b, ring.zero());
  }

  /** As {@link #multiply(Poly)}, into out. */
  public Poly multiply(Poly b, Poly out) {
    ring.engine.multiply(rows, rows(b, "b"), rows(out, "out"), ring.executor);
    return out;
  }

  /** The product with an operand prepared in this ring, or in one with more limbs. */
  public Poly multiply(PreparedPoly b) {
    return multiply(b, ring.zero());
  }

  /** As {@link #multiply(PreparedPoly)}, into out. */
  public Poly multiply(PreparedPoly b, Poly out) {
    ring.require(out.ring, "out");
    b.multiply(this, out);
    return out;
  }

  /** this·b + c. */
  public Poly multiplyAdd(Poly b, Poly c) {
    return multiplyAdd(b, c, ring.zero());
  }

  /** As {@link #multiplyAdd(Poly, Poly)}, into out. */
  public Poly multiplyAdd(Poly b, Poly c, Poly out) {
    ring.engine.multiplyAdd(rows, rows(b, "b"), false, rows(c, "c"), rows(out, "out"));
    return out;
  }

  /** c - this·b. */
  public Poly multiplySubtract(Poly b, Poly c) {
    return multiplySubtract(b, c, ring.zero());
  }

  /** As {@link #multiplySubtract(Poly, Poly)}, into out. */
  public Poly multiplySubtract(Poly b, Poly c, Poly out) {
    ring.engine.multiplyAdd(rows, rows(b, "b"), true, rows(c, "c"), rows(out, "out"));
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
    ring.engine.shift(rows, checkShift(k), false, rows(out, "out"));
    return out;
  }

  /** this·(x^k - 1), the step of a blind rotation; k is as in {@link #multiplyByMonomial(long)}. */
  public Poly multiplyByMonomialMinusOne(long k) {
    return multiplyByMonomialMinusOne(k, ring.zero());
  }

  /** As {@link #multiplyByMonomialMinusOne(long)}, into out. */
  public Poly multiplyByMonomialMinusOne(long k, Poly out) {
    ring.engine.shift(rows, checkShift(k), true, rows(out, "out"));
    return out;
  }

  private long checkShift(long k) {
    if (k < 0 && !ring.invertsX()) {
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
    ring.engine.power(rows, exponent, rows(out, "out"));
    return out;
  }

  /** This with x replaced by x^g: modulo x^N + 1 for g coprime to 2N, or x^N - 1 and N. */
  public Poly automorphism(long g) {
    return automorphism(g, ring.zero());
  }

  /** As {@link #automorphism(long)}, into out. */
  public Poly automorphism(long g, Poly out) {
    ring.divisor().checkGaloisElement(g, ring.engine.modulus());
    ring.engine.automorphism(rows, g, rows(out, "out"));
    return out;
  }

  /** The same value in NTT form, in a ring that {@link Ring#hasNtt has one}. */
  public NttPoly toNtt() {
    return toNtt(ring.zeroNtt());
  }

  /** As {@link #toNtt()}, into out. */
  public NttPoly toNtt(NttPoly out) {
    ring.require(out.ring(), "out");
    ring.ntt().transform((long[][]) rows, false, out.rows, ring.executor);
    return out;
  }

  /** A snapshot of this value that multiplies faster, for keys. Needs a polynomial modulus. */
  public PreparedPoly prepare() {
    return new PreparedPoly(this);
  }

  /** The value at x of the representative of degree below N, modulo q. */
  public BigInteger evaluate(BigInteger x) {
    return ring.engine.evaluate(rows, x);
  }

  /** The highest nonzero term. The time depends on where it is. */
  public Term leadingTerm() {
    int degree = ring.engine.leadingIndex(rows);
    return degree < 0
        ? new Term(0, BigInteger.ZERO)
        : new Term(degree, ring.engine.toBigIntegers(rows, degree, degree + 1)[0]);
  }

  /**
   * The N coefficients in [0, q), lowest degree first. Without a polynomial modulus they end at the
   * leading term; exact integers keep their sign.
   */
  public BigInteger[] toBigIntegers() {
    return ring.engine.toBigIntegers(rows, 0, ring.engine.length(rows));
  }

  /** The coefficients in (-q/2, q/2]. */
  public BigInteger[] toCenteredBigIntegers() {
    BigInteger[] values = toBigIntegers();
    Arrays.setAll(values, j -> Divisor.center(values[j], ring.engine.modulus()));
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
    return rows instanceof long[][] words && words.length == 1
        ? words[0].clone()
        : Arrays.stream(toBigIntegers()).mapToLong(BigInteger::longValue).toArray();
  }

  /**
   * The coefficients in (-q/2, q/2], except that modulo 2^64 the coefficient 2^63 reads as -2^63.
   *
   * @throws IllegalArgumentException if one of them does not fit a long
   */
  public long[] toCenteredLongs() {
    if (rows instanceof long[][] words && words.length == 1) {
      long q = ring.modulus().longValue(), half = q >>> 1;
      return Arrays.stream(words[0]).map(x -> x - (((half - x) >> 63) & q)).toArray();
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
    ring.requireWords();
    return Rows.copy((long[][]) rows);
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
    ring.divisor();
    return new Poly(subBasis, Rows.select(rows, ring, subBasis));
  }

  /** A view of this value's limbs and then the other's, in {@link Ring#join the joined ring}. */
  public Poly join(Poly other) {
    ring.divisor();
    return new Poly(ring.join(other.ring), Rows.join(rows, other.rows));
  }

  /** An independent copy. */
  public Poly copy() {
    return copyTo(ring.zero());
  }

  /** Copies this value into out, and returns out. */
  public Poly copyTo(Poly out) {
    ring.engine.copy(rows, false, rows(out, "out"));
    return out;
  }

  /** Overwrites this value with zero. BigIntegers cannot be erased, and are only let go. */
  public void wipe() {
    ring.engine.wipe(rows);
  }

  private Object[] rows(Poly operand, String name) {
    ring.require(operand.ring, name);
    return operand.rows;
  }

  /** Whether the other has an equal ring and, at this moment, the same value. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Poly that && ring.equals(that.ring) && Rows.equal(rows, that.rows);
  }

  @Override
  public int hashCode() {
    return 31 * ring.hashCode() + Arrays.deepHashCode(rows);
  }

  /** Names the ring, and never shows a coefficient. */
  @Override
  public String toString() {
    return "Poly in " + ring;
  }

  @Serial
  private Object writeReplace() {
    return new SerialForm(this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForm.bypassed();
  }
}
