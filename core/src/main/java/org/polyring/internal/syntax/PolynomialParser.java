package org.polyring.internal.syntax;

import java.math.BigInteger;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.Lexer.Kind;

/** Reads sums of monomials, in the polynomial dialect's grammar or as people type them. */
public final class PolynomialParser {
  private static final Pattern SCIENTIFIC = Pattern.compile("(?<![\\w^*])\\d++[eE][-+]\\d");
  private static final Pattern SEAL_TERM = Pattern.compile("([0-9A-F]++)(x\\^\\d++)?");

  private final Lexer in;
  private @Nullable String variable;
  private boolean twoVariables;

  private PolynomialParser(Lexer in) {
    this.in = in;
  }

  /** Reads {@code <1 + x**8>} in the dialect's grammar. */
  public static SortedMap<Integer, BigInteger> integers(Lexer in) {
    return terms(in, in::integer, BigInteger.ONE);
  }

  /**
   * Reads the terms between angle brackets in the dialect's grammar.
   *
   * @param coefficient reads one number and its sign
   * @param implicit the coefficient of a bare variable, or null if it must be written
   */
  public static <C> SortedMap<Integer, C> terms(
      Lexer in, Supplier<C> coefficient, @Nullable C implicit) {
    return new PolynomialParser(in).dialectSum(coefficient, implicit);
  }

  private <C> SortedMap<Integer, C> dialectSum(Supplier<C> coefficient, @Nullable C implicit) {
    var terms = new TreeMap<Integer, C>();
    in.expect("<");
    if (in.accept(">")) {
      return terms;
    }
    int repeated = -1;
    do {
      C value = in.at(Kind.WORD) ? implicit : dialectCoefficient(coefficient);
      if (value == null) {
        throw in.error("each term of a float polynomial needs a coefficient, as in 1.0x");
      }
      int exponent = in.at(Kind.WORD) ? power(false) : 0;
      if (terms.put(exponent, value) != null) {
        repeated = exponent;
      }
    } while (in.accept("+"));
    if (!in.accept(">")) {
      throw in.error("expected '+' or '>' after a term, but found " + in.describe() + hint());
    }
    // MLIR finds these two faults only once it has moved past the closing bracket.
    if (twoVariables) {
      throw in.error(in.offset(), "the polynomial before this point has more than one variable");
    }
    if (repeated >= 0) {
      throw in.error(
          in.offset(), "the polynomial before this point has two terms of degree " + repeated);
    }
    return terms;
  }

  private <C> C dialectCoefficient(Supplier<C> coefficient) {
    if (in.at("-") && Character.isLetter(in.following())) {
      throw in.error("a minus sign needs a number after it; write -1x for -x");
    }
    if (!in.at("-") && !in.at(Kind.INTEGER) && !in.at(Kind.FLOAT)) {
      throw in.error("expected a term such as 3x**2, but found " + in.describe());
    }
    return coefficient.get();
  }

  private String hint() {
    if (in.at("-")) {
      return "; only + joins terms, so write x**8 + -1 for x**8 - 1";
    }
    if (in.at("*")) {
      return "; write 2x for 2*x";
    }
    return in.atPrefix("^") ? "; write x**8 for x^8" : "";
  }

  /** Reads a variable and returns its exponent. */
  private int power(boolean allowCaret) {
    String name = in.expect(Kind.WORD, "a variable");
    twoVariables |= variable != null && !variable.equals(name);
    variable = name;
    if (allowCaret && in.atPrefix("^")) {
      in.resume(in.offset() + 1);
    } else if (in.accept("*")) {
      if (!in.accept("*")) {
        throw in.error("expected '**' and an exponent; a coefficient comes before its variable");
      }
    } else {
      return 1;
    }
    int offset = in.offset();
    BigInteger exponent = in.integer();
    if (exponent.signum() < 0) {
      throw in.error(offset, "an exponent must not be negative");
    }
    if (exponent.compareTo(BigInteger.valueOf(Limits.MAX_DEGREE)) > 0) {
      throw in.error(offset, "the exponent is past the degree limit of " + Limits.MAX_DEGREE);
    }
    return exponent.intValue();
  }

  /** Reads a whole text as {@code IntPolynomial.parse} describes. */
  public static SortedMap<Integer, BigInteger> parseInformal(Source source) {
    // The lexer would take a floor division for a comment.
    int slash = source.text().indexOf('/');
    if (slash >= 0) {
      throw source.error(slash, "coefficients are integers, so '/' has no place in a polynomial");
    }
    Matcher scientific = SCIENTIFIC.matcher(source.text());
    if (scientific.find()) {
      throw source.error(
          scientific.start(), "this may be a number in scientific notation; write out its digits");
    }
    if (mayBeHexadecimal(source.text().strip())) {
      throw source.error(
          0, "this may be SEAL's hexadecimal text; write decimal coefficients, as in 45*x + 16");
    }
    var in = new Lexer(source);
    boolean bracketed = in.accept("#polynomial.int_polynomial") || in.at("<");
    var polynomial = bracketed ? integers(in) : new PolynomialParser(in).informalSum();
    if (!in.at(Kind.END)) {
      throw in.error("expected '+', '-' or the end of the text, but found " + in.describe());
    }
    return polynomial;
  }

  /**
   * SEAL prints {@code 7FFx^3 + 1x^1 + 10}. Where no letter shows the base, its habit of writing a
   * coefficient or an exponent of 1 does, and that matters once a coefficient has two digits.
   */
  private static boolean mayBeHexadecimal(String text) {
    boolean letters = false;
    boolean ones = false;
    boolean wide = false;
    Matcher term = SEAL_TERM.matcher(text);
    int at = 0;
    while (term.region(at, text.length()).lookingAt()) {
      String digits = term.group(1);
      // A lone capital before other terms is a variable: SEAL's constant comes last.
      boolean last = term.end() == text.length();
      if (!last && (term.group(2) == null || !text.startsWith(" + ", term.end()))) {
        return false;
      }
      letters |= digits.chars().anyMatch(Character::isLetter);
      ones |= term.group(2) != null && (digits.equals("1") || term.group(2).equals("x^1"));
      wide |= digits.length() > 1;
      if (last) {
        return letters || (ones && wide);
      }
      at = term.end() + " + ".length();
    }
    return false;
  }

  private SortedMap<Integer, BigInteger> informalSum() {
    var terms = new TreeMap<Integer, BigInteger>();
    do {
      boolean negative = !in.accept("+") && in.accept("-");
      if (!terms.isEmpty() && in.accept("-")) {
        negative = !negative;
      }
      boolean hasCoefficient = !in.at(Kind.WORD);
      if (hasCoefficient && !in.at(Kind.INTEGER)) {
        throw in.error("expected a term such as 3x**2, but found " + in.describe());
      }
      BigInteger value = hasCoefficient ? in.integer() : BigInteger.ONE;
      int exponent = in.accept("*") || in.at(Kind.WORD) ? informalPower() : 0;
      terms.merge(exponent, negative ? value.negate() : value, BigInteger::add);
    } while (in.at("+") || in.at("-"));
    return terms;
  }

  private int informalPower() {
    int offset = in.offset();
    if (!in.at(Kind.WORD) || !(in.peek().equals(variable) || isVariable(in.peek()))) {
      throw in.error("expected a variable, as in 3x**2 or 3*xbar^2, but found " + in.describe());
    }
    int exponent = power(true);
    if (twoVariables) {
      throw in.error(offset, "the polynomial has more than one variable");
    }
    return exponent;
  }

  /**
   * Algebra systems print longer names, such as {@code xbar} and {@code z4^3}. But 1e6, x2, nan and
   * a misplaced file name are no polynomials of degree one.
   */
  private boolean isVariable(String name) {
    if (name.length() == 1) {
      return true;
    }
    String text = in.source().text();
    boolean touchesNumber = in.offset() > 0 && Character.isDigit(text.charAt(in.offset() - 1));
    if (touchesNumber || !name.matches("\\w++") || name.matches("[A-F][0-9A-F]*+x?")) {
      return false;
    }
    return name.endsWith("bar")
        || text.contains(name + "^")
        || text.contains(name + "**")
        || (name.chars().allMatch(Character::isLetter) && !text.matches("[-+\\s]*+\\w++\\s*+"));
  }
}
