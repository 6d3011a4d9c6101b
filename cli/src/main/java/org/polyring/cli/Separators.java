package org.polyring.cli;

import java.math.BigInteger;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Watches what stands between the values of a row. A comma or space with digits on both sides may
 * also be part of a number, as in {@code 1,234} or {@code 2,5}. It counts as a separator unless the
 * row has others that suggest it is not. Separators also show where a row is something else: a
 * matrix, or a list that starts with its length.
 */
final class Separators {
  private static final Pattern COMMENT = Pattern.compile("#\\V*");
  private static final Pattern THOUSANDS = Pattern.compile("(?<!\\d{4})(?<=\\d)[, ]\\d{3}(?!\\d)");

  private enum Kind {
    BARE_COMMA,
    COMMA,
    SEMICOLON,
    TAB,
    SPACE
  }

  /** A gap's place in the text, and how many values come before it. */
  private record Gap(int offset, int index) {
    static final Gap NONE = new Gap(-1, 0);
  }

  private final String text;
  private final Matcher grouping;
  private final Set<Kind> seen = EnumSet.noneOf(Kind.class);

  /** For each kind, where it first looked like a thousands separator. */
  private final Map<Kind, Integer> thousands = new EnumMap<>(Kind.class);

  private int firstBareComma = -1;
  private int gaps;
  private int lineBreaks;
  private int singleSpaces;
  private int semicolons;
  private Gap firstSemicolon = Gap.NONE;
  private Gap firstDoubleSpace = Gap.NONE;

  Separators(String text) {
    this.text = text;
    this.grouping = THOUSANDS.matcher(text).useTransparentBounds(true);
  }

  /** Notes the separator that the file names. Any other may then be part of a number. */
  void declare(String separator) {
    if (!separator.equals(",")) {
      seen.add(kindOf(separator));
    }
  }

  /** Notes the gap in a row that follows {@code index} values. */
  void add(int from, int to, int index) {
    String gap = text.substring(from, to);
    Kind kind = kindOf(gap.contains("#") ? COMMENT.matcher(gap).replaceAll("") : gap);
    if (seen.add(kind) && kind == Kind.BARE_COMMA) {
      firstBareComma = from;
    }
    gaps++;
    lineBreaks += gap.contains("\n") || gap.contains("\r") ? 1 : 0;
    singleSpaces += gap.equals(" ") ? 1 : 0;
    if (kind == Kind.SEMICOLON && semicolons++ == 0) {
      firstSemicolon = new Gap(from, index);
    }
    if (gap.equals("  ") && firstDoubleSpace.offset < 0) {
      firstDoubleSpace = new Gap(from, index);
    }
    if (!thousands.containsKey(kind) && grouping.region(from, text.length()).lookingAt()) {
      thousands.put(kind, from);
    }
  }

  private static Kind kindOf(String gap) {
    if (gap.contains(",")) {
      return gap.length() == 1 ? Kind.BARE_COMMA : Kind.COMMA;
    }
    return gap.contains(";") ? Kind.SEMICOLON : gap.contains("\t") ? Kind.TAB : Kind.SPACE;
  }

  /** Whether the row, which only brackets can wrap, is laid out as a column. */
  boolean oneValueALine() {
    return gaps > 0 && lineBreaks == gaps;
  }

  void checkUnambiguous(
      List<BigInteger> values,
      boolean bracketed,
      BiFunction<Integer, String, IllegalArgumentException> error) {
    String remedy = "; use one kind of separator, and none inside a number";
    if (seen.size() > 1 && !thousands.isEmpty()) {
      throw error.apply(
          thousands.values().iterator().next(), "this may be a thousands separator" + remedy);
    }
    if (firstBareComma >= 0 && !EnumSet.of(Kind.BARE_COMMA, Kind.COMMA).containsAll(seen)) {
      throw error.apply(firstBareComma, "this may be a decimal comma" + remedy);
    }
    if (semicolons > 0 && semicolons < gaps && (bracketed || hasEqualRows())) {
      throw error.apply(
          firstSemicolon.offset, "this semicolon may end a row of a matrix; give a single list");
    }
    if (!bracketed && isFlint(values)) {
      throw error.apply(
          firstDoubleSpace.offset,
          "what stands before these two spaces may be FLINT's length and modulus; remove it if"
              + " so, or else one space");
    }
  }

  private boolean hasEqualRows() {
    return seen.size() == 2 && firstSemicolon.index * (semicolons + 1L) == gaps + 1;
  }

  /** FLINT prints a length, a length and a modulus, or a matrix's sizes, and then two spaces. */
  private boolean isFlint(List<BigInteger> values) {
    int head = firstDoubleSpace.index;
    if (head < 1 || head > 2 || singleSpaces != gaps - 1) {
      return false;
    }
    var count = BigInteger.valueOf(values.size() - head);
    return values.get(0).equals(count)
        || (head == 2
            && values.get(0).min(values.get(1)).compareTo(BigInteger.ONE) > 0
            && values.get(0).multiply(values.get(1)).equals(count));
  }
}
