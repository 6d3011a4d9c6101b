package org.polyring.integration;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a comment says that a line of the manual prints. A remark may follow a colon or a comma.
 * After the word "about", each number may be off by one unit of its last digit.
 *
 * @param optional whether the line stands in a block that does not always run
 */
record Promise(int line, String comment, boolean optional) {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
  private static final Pattern POWER = Pattern.compile("\\b2\\^(\\d{1,3})\\b");

  boolean isKeptBy(String printed) {
    if (comment.startsWith("about ")) {
      String expected = comment.substring("about ".length());
      List<BigDecimal> actual = numbers(printed);
      List<BigDecimal> promised = numbers(expected);
      return says(shape(expected), shape(printed))
          && IntStream.range(0, actual.size())
              .allMatch(i -> isNear(actual.get(i), promised.get(i)));
    }
    String written = POWER.matcher(comment).replaceAll(power -> BigInteger.TWO
        .pow(Integer.parseInt(power.group(1)))
        .toString());
    return says(comment, printed) || says(written, printed);
  }

  private static boolean says(String comment, String printed) {
    return !printed.isEmpty()
        && comment.startsWith(printed)
        && comment.substring(printed.length()).matches("|: .*|, \\p{L}.*");
  }

  private static boolean isNear(BigDecimal actual, BigDecimal promised) {
    return actual.subtract(promised).abs().compareTo(promised.ulp()) <= 0;
  }

  private static String shape(String text) {
    return NUMBER.matcher(text).replaceAll("0");
  }

  private static List<BigDecimal> numbers(String text) {
    return NUMBER.matcher(text).results().map(n -> new BigDecimal(n.group())).toList();
  }
}
