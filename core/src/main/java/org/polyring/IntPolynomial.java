package org.polyring;

import java.math.BigInteger;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;
import org.polyring.internal.Text;
import org.polyring.internal.syntax.PolynomialParser;
import org.polyring.internal.syntax.Source;

/**
 * A sparse polynomial over the integers, such as a ring's modulus. It is immutable and compares by
 * value. It prints its coefficients, so it is no place for a secret.
 */
public final class IntPolynomial {
  private static final int MIXER = 0x9E3779B9;

  private final SortedMap<Integer, BigInteger> terms;
  private final int hash;

  private IntPolynomial(SortedMap<Integer, BigInteger> terms) {
    this.terms = Collections.unmodifiableSortedMap(terms);
    // A map's own hash is a sum, on which polynomials with small terms collide by the thousand.
    int mixed = 0;
    for (Map.Entry<Integer, BigInteger> term : terms.entrySet()) {
      mixed = ((mixed + term.getKey()) * MIXER + term.getValue().hashCode()) * MIXER;
    }
    this.hash = mixed;
  }

  /**
   * Returns the polynomial that has the given coefficient for each exponent.
   *
   * @throws IllegalArgumentException if an exponent is outside [0, 2^20], or a coefficient has more
   *     than 16,384 bits
   */
  public static IntPolynomial of(Map<Integer, BigInteger> terms) {
    var nonzero = new TreeMap<Integer, BigInteger>();
    terms.forEach((exponent, coefficient) -> {
      if (exponent < 0 || exponent > Limits.MAX_DEGREE) {
        throw new IllegalArgumentException(
            "exponent must be from 0 to " + Limits.MAX_DEGREE + ", but is " + exponent);
      }
      if (coefficient.abs().bitLength() > Limits.MAX_BITS) {
        throw new IllegalArgumentException(
            "coefficient " + exponent + " is past the limit of " + Limits.MAX_BITS + " bits");
      }
      if (coefficient.signum() != 0) {
        nonzero.put(exponent, coefficient);
      }
    });
    return new IntPolynomial(nonzero);
  }

  /**
   * Reads a polynomial as people type it: {@code 3 + 2x}, {@code x^8 - 1}, {@code -2*xbar**3}.
   * Terms come in any order, and those of one degree add up. MLIR's spelling is accepted too. Text
   * that may be SEAL's hexadecimal, such as {@code 2D}, is refused.
   *
   * <p>Text counts as SEAL's if it has a digit from A to F, or {@code 1x^} or {@code x^1} beside a
   * coefficient of two digits. The variable is one letter, or a longer name that cannot be a slip,
   * as in {@code z4^3}.
   *
   * @throws ParseException if the text is no polynomial in one variable, or is past a limit
   */
  public static IntPolynomial parse(String text) {
    var source = new Source(text, ParseException::new);
    return source.located(0, () -> of(PolynomialParser.parseInformal(source)));
  }

  /** Returns the nonzero coefficients by rising exponent, as an unmodifiable map. */
  public SortedMap<Integer, BigInteger> terms() {
    return terms;
  }

  /** Returns the largest exponent, or -1 for the zero polynomial. */
  public int degree() {
    return terms.isEmpty() ? -1 : terms.lastKey();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof IntPolynomial that && hash == that.hash && terms.equals(that.terms));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** Returns MLIR's spelling, by rising degree: {@code -1 + 2x + x**8}. */
  @Override
  public String toString() {
    return Text.polynomial(terms);
  }
}
