package org.polyring.cli;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Watches what stands between the values of a row. A comma or space with digits on both sides may
 * also be part of a number, as in {@code 1,234} or {@code 2,5}. It counts as a separator unless the
 * row has others that suggest it is not.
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

  private final String text;
  private final Matcher grouping;
  private final Set<Kind> seen = EnumSet.noneOf(Kind.class);

  /** For each kind, where it first looked like a thousands separator. */
  private final Map<Kind, Integer> thousands = new EnumMap<>(Kind.class);

  private int firstBareComma = -1;

  Separators(String text) {
    this.text = text;
    this.grouping = THOUSANDS.matcher(text).useTransparentBounds(true);
  }

  /** Notes the gap between two neighbours in a row. */
  void add(int from, int to) {
    String gap = text.substring(from, to);
    Kind kind = kindOf(gap.contains("#") ? COMMENT.matcher(gap).replaceAll("") : gap);
    if (seen.add(kind) && kind == Kind.BARE_COMMA) {
      firstBareComma = from;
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

  void checkUnambiguous(BiFunction<Integer, String, IllegalArgumentException> error) {
    String remedy = "; use one kind of separator, and none inside a number";
    if (seen.size() > 1 && !thousands.isEmpty()) {
      throw error.apply(
          thousands.values().iterator().next(), "this may be a thousands separator" + remedy);
    }
    if (firstBareComma >= 0 && !EnumSet.of(Kind.BARE_COMMA, Kind.COMMA).containsAll(seen)) {
      throw error.apply(firstBareComma, "this may be a decimal comma" + remedy);
    }
  }
}
