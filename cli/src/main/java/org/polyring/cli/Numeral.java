package org.polyring.cli;

import static org.polyring.cli.IntegerExpression.MAX_DIGITS;
import static org.polyring.internal.Limits.MAX_BITS;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;

/** One coefficient in a file. Floating-point notation passes only where no digit can be lost. */
final class Numeral {
  private static final Pattern INTEGER = Pattern.compile("[-+]?\\d++");
  private static final Pattern FLOAT = Pattern.compile("[-+]?\\d++(\\.\\d*+)?([eE][-+]?\\d{1,4})?");
  private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}\\.\\d{3}");

  /** From 2^53 on, a double stands for more than one integer. */
  private static final int EXACT_BITS = 53;

  private Numeral() {}

  /** The message of a refusal continues the words "coefficient 7". */
  static BigInteger parse(String word) {
    String text = word.replace('\u2212', '-'); // the typographic minus
    boolean integer = INTEGER.matcher(text).matches();
    if (!integer && !FLOAT.matcher(text).matches()) {
      throw new NumberFormatException(whyNoNumber(text));
    }
    checkSize(text.length() <= MAX_DIGITS + 1);
    BigInteger value = integer ? new BigInteger(text) : fromFloat(text);
    checkSize(value.abs().bitLength() <= MAX_BITS);
    return value;
  }

  private static BigInteger fromFloat(String text) {
    if (THOUSANDS.matcher(text).matches()) {
      throw new NumberFormatException(
          "has a point that may be a thousands separator; write integers as digits alone");
    }
    var decimal = new BigDecimal(text);
    BigInteger value = decimal.toBigInteger();
    if (new BigDecimal(value).compareTo(decimal) != 0) {
      throw new NumberFormatException("is not an integer");
    }
    // A negative scale means that the digits end before the units, as in 1.23457E+11.
    if (decimal.scale() < 0 || value.abs().bitLength() > EXACT_BITS) {
      throw new NumberFormatException(
          "is in floating point and may have been rounded; save it as an integer"
              + " (NumPy: an integer fmt; a spreadsheet: cells of text)");
    }
    return value;
  }

  private static String whyNoNumber(String text) {
    if (text.indexOf('\uFFFD') >= 0 || text.indexOf('\0') >= 0) {
      return "is not UTF-8 text; save the file as UTF-8 text or CSV (NumPy: savetxt)";
    }
    if (text.equals("...")) {
      return "and others were left out when the array was printed; print its tolist() instead";
    }
    if (text.isEmpty()) {
      return "is empty; write 0 for a zero coefficient";
    }
    return text.chars().anyMatch(Character::isLetter)
        ? "is not an integer; put # before a heading, and give polynomial text with -e"
        : "is not an integer; write digits alone, after an optional sign";
  }

  private static void checkSize(boolean fits) {
    if (!fits) {
      throw new NumberFormatException("is longer than the limit of " + MAX_BITS + " bits");
    }
  }
}
