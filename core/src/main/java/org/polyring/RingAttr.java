package org.polyring;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType.Index;
import org.polyring.CoefficientType.Int;
import org.polyring.CoefficientType.ModArith;
import org.polyring.CoefficientType.Real;
import org.polyring.CoefficientType.Rns;
import org.polyring.CoefficientType.Signedness;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.RingParser;
import org.polyring.internal.syntax.Source;

/**
 * The description of a polynomial ring, as in MLIR's {@code #polynomial.ring}: a coefficient type,
 * an optional coefficient modulus q and an optional polynomial modulus f.
 *
 * <p>Every instance is valid by the rules of LLVM 20, immutable and thread-safe. Equality is
 * structural, as in MLIR: the moduli {@code 17 : i32} and {@code 17 : i64} differ.
 */
public final class RingAttr {
  private final CoefficientType coefficientType;
  private final @Nullable IntegerLiteral coefficientModulus;
  private final @Nullable IntPolynomial polynomialModulus;

  private RingAttr(
      CoefficientType coefficientType,
      @Nullable IntegerLiteral coefficientModulus,
      @Nullable IntPolynomial polynomialModulus) {
    this.coefficientType = requireNonNull(coefficientType, "coefficientType");
    this.coefficientModulus = coefficientModulus;
    this.polynomialModulus = polynomialModulus;
    if (coefficientModulus != null) {
      verify(coefficientType, coefficientModulus);
    }
  }

  /** Returns the ring with the given coefficients and neither modulus. */
  public static RingAttr of(CoefficientType coefficientType) {
    return new RingAttr(coefficientType, null, null);
  }

  /** The ring modulo q, in the narrowest whole-word type that holds its residues. */
  static RingAttr modulo(BigInteger q) {
    int bits = Math.min(Limits.MAX_BITS, Math.max(1, q.subtract(BigInteger.ONE).bitLength()));
    int width = (bits + Long.SIZE - 1) / Long.SIZE * Long.SIZE;
    return of(CoefficientType.integer(width)).withCoefficientModulus(q);
  }

  /** The RNS ring of moduli below 2^63. */
  static RingAttr rns(List<BigInteger> moduli) {
    Int word = CoefficientType.integer(Long.SIZE);
    return of(new Rns(moduli.stream().map(q -> new ModArith(q, word)).toList()));
  }

  /**
   * Reads MLIR text such as {@code #polynomial.ring<coefficientType=i32, coefficientModulus=3329,
   * polynomialModulus=<1 + x**256>>}. The leading {@code #polynomial.ring} may be left out.
   *
   * <p>Keys may come in any order. The message for an invalid coefficient modulus starts with
   * LLVM's words.
   *
   * @throws ParseException if the text is malformed, or the ring is invalid or past a limit
   */
  public static RingAttr parse(String text) {
    var in = new Lexer(new Source(text, ParseException::new));
    RingParser.Types<CoefficientType> types = new RingParser.Types<>(
        CoefficientType.class,
        Index::new,
        Real::valueOf,
        (width, signedness) -> new Int(width, Signedness.valueOf(signedness)),
        (q, storage) -> new ModArith(q, (Int) storage),
        limbs -> new Rns(limbs.stream().map(ModArith.class::cast).toList()));
    RingParser.Rings<CoefficientType, IntPolynomial, RingAttr> rings = new RingParser.Rings<>(
        IntPolynomial.class,
        RingAttr.class,
        IntPolynomial::of,
        RingAttr::of,
        RingAttr::withPolynomialModulus,
        RingAttr::withCoefficientModulus,
        RingAttr::withCoefficientModulus);
    RingAttr ring = new RingParser<>(in, name -> null, types, rings).ring();
    in.expect(Lexer.Kind.END, "the end of the text");
    return ring;
  }

  /**
   * Returns this ring with the coefficient modulus {@code q}. Its literal has MLIR's default type
   * {@code i64}, or else the least multiple of 64 bits in which it is positive.
   *
   * @throws IllegalArgumentException unless the coefficient type is an integer type of some width
   *     W, and q is in [1, 2^W] and has at most 16,384 bits
   */
  public RingAttr withCoefficientModulus(BigInteger q) {
    return new RingAttr(coefficientType, IntegerLiteral.of(q), polynomialModulus);
  }

  /**
   * Returns this ring with the coefficient modulus {@code q : literalType}. The literal's type only
   * matters to equality with parsed text, and q must be positive in it when read as signed.
   *
   * @throws IllegalArgumentException as {@link #withCoefficientModulus(BigInteger)} does, or if the
   *     literal's type is neither an integer type nor {@code index}, or cannot hold q
   */
  public RingAttr withCoefficientModulus(BigInteger q, CoefficientType literalType) {
    return new RingAttr(
        coefficientType, IntegerLiteral.of(q, literalType.toString()), polynomialModulus);
  }

  /** Returns this ring with the polynomial modulus {@code f}. As in MLIR, any f is valid. */
  public RingAttr withPolynomialModulus(IntPolynomial f) {
    return new RingAttr(coefficientType, coefficientModulus, requireNonNull(f, "f"));
  }

  /** Returns the type of the coefficients. */
  public CoefficientType coefficientType() {
    return coefficientType;
  }

  /** Returns q as given. It is empty for HEIR's types, which carry their own moduli. */
  public Optional<BigInteger> coefficientModulus() {
    return Optional.ofNullable(coefficientModulus).map(IntegerLiteral::value);
  }

  /** Returns f as given. */
  public Optional<IntPolynomial> polynomialModulus() {
    return Optional.ofNullable(polynomialModulus);
  }

  /** The modulus of each limb. With none given, it is 2^W if coefficients wrap, and otherwise 0. */
  List<BigInteger> moduli(boolean wrap) {
    if (coefficientType instanceof Rns rns) {
      return rns.limbs().stream().map(ModArith::modulus).toList();
    }
    if (coefficientType instanceof ModArith modular) {
      return List.of(modular.modulus());
    }
    if (coefficientType instanceof Real) {
      throw new IllegalArgumentException("coefficientType " + coefficientType
          + " is a float type, in which arithmetic is not exact; use an integer type");
    }
    int width = coefficientType instanceof Int integer ? integer.width() : Long.SIZE;
    return List.of(
        coefficientModulus().orElse(wrap ? BigInteger.ONE.shiftLeft(width) : BigInteger.ZERO));
  }

  /** LLVM 20's checks, in its order. Tools match on the text before each semicolon. */
  private static void verify(CoefficientType type, IntegerLiteral modulus) {
    if (!(type instanceof Int integer)) {
      throw new IllegalArgumentException(
          "coefficientModulus specified but coefficientType is not integral; "
              + "drop the modulus, or use a type such as i64");
    }
    BigInteger q = modulus.value();
    if (q.signum() == 0) {
      throw new IllegalArgumentException(
          "coefficientModulus should not be 0; leave it out for a ring without one");
    }
    if (q.signum() < 0) {
      throw new IllegalArgumentException("coefficientModulus should be positive");
    }
    if (modulus.signed().signum() < 0) {
      throw new IllegalArgumentException(
          "coefficientModulus should be positive; the literal is read as a signed %s, so write `: %s` after it"
              .formatted(modulus.type(), IntegerLiteral.of(q).type()));
    }
    int needed = q.subtract(BigInteger.ONE).bitLength();
    if (needed > integer.width()) {
      throw new IllegalArgumentException(
          "coefficientModulus needs bit width of %s but coefficientType can only contain %s bits"
              .formatted(needed, integer.width()));
    }
    if (q.bitLength() > Limits.MAX_BITS) {
      throw new IllegalArgumentException(
          "coefficientModulus is past the limit of " + Limits.MAX_BITS + " bits");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof RingAttr that
            && coefficientType.equals(that.coefficientType)
            && Objects.equals(coefficientModulus, that.coefficientModulus)
            && Objects.equals(polynomialModulus, that.polynomialModulus));
  }

  @Override
  public int hashCode() {
    return Objects.hash(coefficientType, coefficientModulus, polynomialModulus);
  }

  /** Returns MLIR text that {@link #parse} reads back as an equal ring. */
  @Override
  public String toString() {
    return "#polynomial.ring<coefficientType = "
        + coefficientType
        + (coefficientModulus == null ? "" : ", coefficientModulus = " + coefficientModulus)
        + (polynomialModulus == null ? "" : ", polynomialModulus = <" + polynomialModulus + ">")
        + ">";
  }
}
