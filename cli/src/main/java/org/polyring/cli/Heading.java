package org.polyring.cli;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of text above the values: a title, or the names of the cells below. To skip a damaged
 * coefficient would shift all the others, so a line that could be one is no heading.
 */
record Heading(int offset, List<String> cells) {
  private static final Pattern CELL = Pattern.compile("\"[^\"]++\"|[^,;\\t\"]++");
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d++(\\.\\d*+)?[])}]*+");
  private static final Pattern ENDS_IN_VALUES =
      Pattern.compile("[ =:(\\[]-?\\d++,? ++-?\\d++\\W*+$");
  private static final Pattern NUMBERED = Pattern.compile("\\D++(\\d{1,9})\\W?");

  /** Letters typed for digits, hexadecimal, a value with a label, or a word for no value. */
  private static final Pattern DAMAGED = Pattern.compile("""
            [\\dOoIl]++ | \\p{XDigit}{2,}+ | \\S+? [\\ :=-]++ \\+?\\d[\\d.]*+
          | (?i: nan? | n[/.]a\\.? | null | none | nil | inf(?:inity)? | true | false
               | err(?:or)? | undef(?:ined)? | missing )
          """, Pattern.COMMENTS);

  /** No name or title is longer. It also bounds the time that the patterns take. */
  private static final int MAX_CELL = 1000;

  /** Reads a line that starts at {@code offset}, if it is a heading. */
  static Optional<Heading> of(String line, int offset) {
    List<String> cells = CELL.matcher(line)
        .results()
        .map(MatchResult::group)
        .map(cell -> cell.replace("\"", "").strip())
        .filter(cell -> !cell.isEmpty())
        .limit(CoefficientReader.MAX_COUNT)
        .toList();
    boolean isText = !cells.isEmpty()
        && Character.isLetter(cells.get(0).codePointAt(0))
        && cells.stream().noneMatch(Heading::holdsValues)
        && (cells.size() > 1 || !isDamaged(cells.get(0)));
    return isText ? Optional.of(new Heading(offset, cells)) : Optional.empty();
  }

  private static boolean holdsValues(String cell) {
    return cell.length() > MAX_CELL
        || NUMBER.matcher(cell).matches()
        || ENDS_IN_VALUES.matcher(cell).find();
  }

  private static boolean isDamaged(String cell) {
    long letters = cell.chars().filter(Character::isLetter).count();
    long digits = cell.chars().filter(Character::isDigit).count();
    return DAMAGED.matcher(cell).matches() || (letters < 4 && digits >= letters);
  }

  /**
   * Whether, as the names of a row of {@code count} values, it says that they are something else:
   * an index and a value, or coefficients in another order.
   */
  boolean contradicts(int count) {
    if (count < 2 || cells.size() != count) {
      return false;
    }
    int previous = -1;
    for (String cell : cells) {
      Matcher name = NUMBERED.matcher(cell);
      if (!name.matches()) {
        if (count == 2) {
          return true;
        }
        previous = -1;
        continue;
      }
      int number = Integer.parseInt(name.group(1));
      if (previous >= 0 && number != previous + 1) {
        return true;
      }
      previous = number;
    }
    return false;
  }
}
