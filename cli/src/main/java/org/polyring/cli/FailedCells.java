package org.polyring.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells a comment from a spreadsheet's cell that failed, which starts with {@code #} too. Skipping
 * such a cell would shift or drop the coefficients after it. Each language has its own names for
 * the errors, so only the shape counts, and whether a cell could stand in that place.
 */
final class FailedCells {
  private static final Pattern CELL = Pattern.compile("""
          (?: (?<marked> \\#[¡¿]?\\p{L}[\\p{L}\\p{M}\\d_./]*+[!?] | \\#\\p{L}/\\p{L} )
            | (?<capitals> \\#\\p{Lu}[\\p{Lu}\\d_./]++ )
            | (?<hashes> \\#\\#++ )
            | \\#\\p{L}*+ )
          (?= [\\s,;\\])}] | $ ) \\ *+
          (?: (?<delimiter> [,;\\t] ) [\\s,;]*+ )?
          (?: (?<word> \\p{L} ) | (?<more> \\S ) )?
          """, Pattern.COMMENTS);

  /** Where a cell may have failed, and the index that it would have had. */
  record Suspect(int offset, int index) {
    private static final Suspect NONE = new Suspect(-1, -1);
  }

  private final String text;
  private final Matcher cell;
  private Suspect inColumn = Suspect.NONE;
  private Suspect inRow = Suspect.NONE;

  /** A line of hashes: a cell too narrow for its number, unless a second one frames a comment. */
  private Suspect rule = Suspect.NONE;

  /** How many values came before the last line of hashes, and before the last comment after it. */
  private int ruleIndex = -1;

  private int commentIndex = -1;

  FailedCells(String text) {
    this.text = text;
    this.cell = CELL.matcher(text);
  }

  /**
   * Looks at the text from a {@code #} to the end of its line, and returns whether it is surely a
   * failed cell. One in doubt is kept for {@link #among}.
   */
  boolean isFailed(int from, int to, int index, boolean startsLine) {
    if (!cell.region(from, to).lookingAt() || (has("word") && (startsLine || !has("delimiter")))) {
      commentIndex = index;
      return false;
    }
    boolean shaped = has("capitals") || has("hashes");
    boolean afterDelimiter = from > 0 && ",;\t".indexOf(text.charAt(from - 1)) >= 0;
    boolean beforeCell = has("delimiter") && (has("more") || has("word"));
    if (has("marked") || (beforeCell && (shaped || afterDelimiter))) {
      return true;
    }
    var suspect = new Suspect(from, index);
    if (!shaped || (startsLine && has("more"))) {
      commentIndex = index;
    } else if (!startsLine) {
      inRow = first(inRow, suspect);
    } else if (has("capitals")) {
      inColumn = first(inColumn, suspect);
    } else {
      addRule(suspect);
    }
    return false;
  }

  private void addRule(Suspect line) {
    if (ruleIndex == line.index && commentIndex == line.index) {
      rule = Suspect.NONE;
    } else {
      inColumn = first(inColumn, rule);
      rule = line;
    }
    ruleIndex = line.index;
    commentIndex = -1;
  }

  /** The first doubtful cell that would fit the layout of the values; its offset is -1 if none. */
  Suspect among(boolean column, boolean row) {
    return first(column ? first(inColumn, rule) : Suspect.NONE, row ? inRow : Suspect.NONE);
  }

  private boolean has(String group) {
    return cell.start(group) >= 0;
  }

  private static Suspect first(Suspect a, Suspect b) {
    return a.offset < 0 || (b.offset >= 0 && b.offset < a.offset) ? b : a;
  }
}
