package org.polyring.internal;

import java.math.BigInteger;
import java.util.List;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Numbers and polynomials as text. What goes into a message has a bounded length. */
public final class Text {
  private static final int MAX_SHOWN_BITS = 256;
  private static final int MAX_SHOWN_ITEMS = 8;
  private static final int MAX_SHOWN_CHARS = 200;

  private Text() {}

  /** MLIR's spelling of nonzero terms, in full. */
  public static String polynomial(SortedMap<Integer, BigInteger> terms) {
    return polynomial(terms, BigInteger::toString);
  }

  private static String polynomial(
      SortedMap<Integer, BigInteger> terms, Function<BigInteger, String> number) {
    var sum = new StringJoiner(" + ").setEmptyValue("0");
    terms.forEach(
        (exponent, c) -> sum.add((exponent > 0 && c.equals(BigInteger.ONE) ? "" : number.apply(c))
            + (exponent == 0 ? "" : exponent == 1 ? "x" : "x**" + exponent)));
    return sum.toString();
  }

  /** A polynomial, or its size if it is dense. */
  public static String brief(SortedMap<Integer, BigInteger> terms) {
    return terms.size() <= MAX_SHOWN_ITEMS
        ? polynomial(terms, Text::brief)
        : terms.size() + " terms up to x**" + terms.lastKey();
  }

  /** A number, or its size and last digits if it is wide. */
  public static String brief(BigInteger x) {
    return x.bitLength() <= MAX_SHOWN_BITS
        ? x.toString()
        : "(" + x.bitLength() + " bits, ending in " + x.abs().mod(BigInteger.TEN.pow(9)) + ")";
  }

  /** Items with commas between them, and a count in place of the middle of a long list. */
  public static <T> String brief(List<T> items, Function<T, String> show) {
    int size = items.size();
    return size <= MAX_SHOWN_ITEMS
        ? items.stream().map(show).collect(Collectors.joining(", "))
        : "%s, ... %d more ..., %s"
            .formatted(brief(items.subList(0, 3), show), size - 4, show.apply(items.get(size - 1)));
  }

  /** The start of a text that came from outside. */
  public static String brief(String text) {
    return text.length() <= MAX_SHOWN_CHARS ? text : text.substring(0, MAX_SHOWN_CHARS) + "...";
  }
}
