package org.polyring.cli;

import static org.polyring.internal.Limits.MAX_DEGREE;
import static org.polyring.internal.Limits.MAX_NESTING;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a row or a column of integers as Python, NumPy, Sage, PARI and spreadsheets save them.
 *
 * <p>A layout with two readings is refused: a table, an empty cell, a comma that may belong to a
 * number. Messages give the place and never the text, which may be secret.
 *
 * <p>Blank lines are skipped before and after the values, and beside a line of comment. Inside
 * brackets a row may run over several lines. These are refused:
 *
 * <ul>
 *   <li>Several rows of several values, or {@code 1 2; 3 4}: a matrix, an index column or thousands
 *       separators.
 *   <li>{@code 4 97  5 0 11 2}, which counts what follows its only double space: FLINT prints the
 *       length and the modulus first.
 *   <li>{@code 1O}, {@code NaN}, {@code ff} or {@code USD 5} as the first line: a damaged number,
 *       and no heading.
 *   <li>{@code c2,c1,c0} or {@code index,value} above a row: the names say that it is no list from
 *       the lowest degree.
 *   <li>{@code 1,,3}, a blank line within a column, or a tab before a row of tab-separated values:
 *       an empty cell may be a zero or a slip.
 *   <li>{@code 1,5;2,5} or {@code 1,234; 7}: the comma may be part of a number.
 *   <li>{@code 1.000}: one or a thousand. But {@code 1.0} and {@code 1.000000000000000000e+00} are
 *       read as one.
 *   <li>{@code 1.23457E+11}, or floating point from 2^53 on: digits may have been rounded away.
 *   <li>{@code (5)} among other values: an accountant's -5.
 *   <li>{@code #N/A}, {@code #WERT!} or {@code #####} in the place of a cell: see
 *       {@link FailedCells}.
 *   <li>{@code [1 2 ... 8 9]}: NumPy has shortened the array.
 * </ul>
 */
final class CoefficientReader {
  static final int MAX_COUNT = MAX_DEGREE + 1;

  private static final String OPENERS = "[({";
  private static final String CLOSERS = "])}";

  /**
   * Every character starts a token. Only character classes repeat, so matching cannot recurse.
   * Python's csv module on Windows ends a line with two carriage returns.
   */
  private static final Pattern TOKEN = Pattern.compile("""
            (?<number> [-\\d] [^\\ \\t\\v,;\\#\\[\\](){}]*+ )
          | (?<ignored> [\\ \\t]++ )
          | (?<newline> \\r\\r\\n | \\R )
          | (?<comment> \\#\\V*+ )
          | (?<delimiter> [,;] )
          | (?<dtype> dtype=[\\w.']++ )
          | (?:np|numpy)\\.u?(?:int|float)\\d\\d?\\( (?<scalar> [^()\\s]*+ ) \\)
          | Mod\\( (?<residue> -?\\d++ ) ,\\ ? (?<modulus> \\d++ ) \\)
          | (?<open> [\\[{] | (?: (?:np\\.|numpy\\.)?array | vector | Vecsmall | List | Mat(?:rix)? )? \\( )
          | (?<close> [\\])}]~? )
          | " (?<quoted> [^"\\v]*+ ) "
          | (?<word> [^\\ \\t\\v,;\\#\\[\\](){}]++ )
          """, Pattern.COMMENTS);

  /** Excel's way to name the separator. */
  private static final Pattern SEP = Pattern.compile("(?i)\"?sep=(.)\"?[,;\\s]*+");

  private static final Pattern LINE = Pattern.compile("\\V*+");

  private final TextFile file;
  private final Predicate<BigInteger> fitsRing;
  private final Matcher token;
  private final List<BigInteger> values = new ArrayList<>();
  private final Separators separators;
  private final FailedCells failedCells;

  /** The last line of text above the values. */
  private Optional<Heading> heading = Optional.empty();

  /** Where each unclosed bracket stands. */
  private final Deque<Integer> brackets = new ArrayDeque<>();

  /** The end of the last value, or -1 if a row has ended since. */
  private int rowContinuesAt = -1;

  /** The end of the first empty line after a value, or -1. A column's empty cell is saved so. */
  private int emptyLineAt = -1;

  /** Whether a value came last, and no line of comment since. */
  private boolean afterValue;

  private boolean lineUsed;
  private int rows;
  private boolean indented;
  private int valueDepth;
  private boolean listClosed;
  private int delimiters;
  private int delimitersAllowed;

  private CoefficientReader(TextFile file, Predicate<BigInteger> fitsRing) {
    this.file = file;
    this.fitsRing = fitsRing;
    this.failedCells = new FailedCells(file.text());
    this.token = TOKEN.matcher(file.text());
    this.separators = new Separators(file.text());
  }

  /**
   * The coefficients, at least one. Throws {@link IllegalArgumentException} with the line.
   *
   * @param fitsRing tests the modulus of a coefficient that names one
   */
  static BigInteger[] read(TextFile file, Predicate<BigInteger> fitsRing) {
    return new CoefficientReader(file, fitsRing).readAll();
  }

  private BigInteger[] readAll() {
    while (token.find()) {
      readToken();
    }
    if (!brackets.isEmpty()) {
      throw error(brackets.element(), "this bracket is never closed; is the file cut short?");
    }
    // Brackets make one row of several lines, so there a line may be a cell, and its end a remark.
    FailedCells.Suspect suspect = failedCells.among(
        values.size() == rows || separators.oneValueALine(), rows == 1 && !listClosed);
    if (suspect.offset() >= 0) {
      throw failedCell(suspect.offset(), suspect.index());
    }
    if (values.isEmpty() && heading.isPresent()) {
      throw error(
          heading.get().offset(), "no integers follow this text; give polynomial text with -e");
    }
    if (values.isEmpty()) {
      throw new IllegalArgumentException(
          file.name() + " holds no coefficients; write 0 for the zero polynomial");
    }
    separators.checkUnambiguous(values, listClosed, this::error);
    if (rows == 1 && heading.isPresent() && heading.get().contradicts(values.size())) {
      throw error(
          heading.get().offset(),
          "these names do not count up from the lowest degree; remove them if the values do");
    }
    return values.toArray(BigInteger[]::new);
  }

  private void readToken() {
    if (is("number")) { // A word, but by far the commonest one, so it is tried first.
      value(token.group());
      return;
    }
    if (is("ignored") || (is("dtype") && !brackets.isEmpty())) {
      return;
    }
    if (is("newline")) {
      if (brackets.isEmpty()) { // Inside brackets, a long row is wrapped.
        endRow();
      }
    } else if (is("comment")) {
      comment();
    } else if (is("delimiter")) {
      delimiters++;
    } else if (is("open")) {
      open();
    } else if (is("close")) {
      close();
    } else if (is("scalar")) {
      value(token.group("scalar"));
    } else if (is("residue")) {
      residue();
    } else if (!skipHeading()) {
      value(is("quoted") ? token.group("quoted") : token.group());
    }
  }

  private void comment() {
    if (failedCells.isFailed(token.start(), token.end(), values.size(), startsLine())) {
      throw failedCell(token.start(), values.size());
    }
    if (!lineUsed) { // Space around a heading is a person's, not a spreadsheet's.
      emptyLineAt = -1;
      afterValue = false;
    }
    lineUsed = true;
  }

  private boolean startsLine() {
    int before = token.start() - 1;
    while (before >= 0 && " \t".indexOf(file.text().charAt(before)) >= 0) {
      before--;
    }
    return before < 0 || "\r\n".indexOf(file.text().charAt(before)) >= 0;
  }

  private IllegalArgumentException failedCell(int offset, int index) {
    return error(
        offset,
        "coefficient %d is a spreadsheet's error value; if this is a comment, put a space after #"
            .formatted(index));
  }

  private void residue() {
    String modulus = token.group("modulus");
    if (modulus.length() > IntegerExpression.MAX_DIGITS
        || !fitsRing.test(new BigInteger(modulus))) {
      throw error("coefficient %d has another modulus than the ring".formatted(values.size()));
    }
    value(token.group("residue"));
  }

  /** Moves to the end of this line if it stands above the values and holds none. */
  private boolean skipHeading() {
    if (!values.isEmpty() || !brackets.isEmpty() || !startsLine()) {
      return false;
    }
    Matcher line = LINE.matcher(file.text()).region(token.start(), file.text().length());
    String text = line.lookingAt() ? line.group() : "";
    Matcher sep = SEP.matcher(text);
    if (sep.matches()) {
      separators.declare(sep.group(1));
    } else if (heading.isPresent() && text.equals("\"\"")) {
      emptyLineAt = token.start(); // Space below a title, if another heading follows.
    } else {
      heading = Heading.of(text, token.start());
      if (heading.isEmpty()) {
        return false;
      }
      emptyLineAt = -1;
    }
    token.region(line.end(), file.text().length());
    return true;
  }

  private boolean is(String group) {
    return token.start(group) >= 0;
  }

  private void endRow() {
    if (!lineUsed && afterValue && emptyLineAt < 0) {
      emptyLineAt = token.start();
    }
    lineUsed = false;
    rowContinuesAt = -1;
    delimiters = 0;
    delimitersAllowed = 0;
  }

  private void open() {
    if (brackets.size() == MAX_NESTING) {
      throw error("brackets are nested deeper than the limit of " + MAX_NESTING);
    }
    checkSameList(!values.isEmpty() && brackets.isEmpty());
    brackets.push(token.end() - 1);
  }

  private void close() {
    int kind = CLOSERS.indexOf(file.text().charAt(token.start()));
    if (brackets.isEmpty() || file.text().charAt(brackets.pop()) != OPENERS.charAt(kind)) {
      throw error("this bracket has no partner");
    }
    rowContinuesAt = -1;
    listClosed = brackets.isEmpty();
  }

  private void value(String text) {
    if (values.size() == MAX_COUNT) {
      throw error("more than %d coefficients; the limit for a degree is 2^20".formatted(MAX_COUNT));
    }
    try {
      values.add(Numeral.parse(text.strip()));
    } catch (NumberFormatException e) {
      throw error("coefficient %d %s".formatted(values.size(), e.getMessage()));
    }
    checkSameList(listClosed || (values.size() > 1 && brackets.size() != valueDepth));
    if (delimiters > delimitersAllowed || followsEmptyTabCell()) {
      throw error("the cell before this one is empty; write 0 for a zero coefficient");
    }
    if (rowContinuesAt < 0) {
      rows++;
      indented = brackets.isEmpty() && file.text().startsWith("\t", token.start() - 1);
    } else if (indented && file.text().startsWith("\t", rowContinuesAt)) {
      throw error("the tab that starts this row may be an empty cell; remove it, or write 0");
    } else {
      separators.add(rowContinuesAt, token.start(), values.size() - 1);
    }
    if (rows > 1 && values.size() > rows) {
      throw error(
          "several rows and several columns; give one row or one coefficient per line, with no"
              + " index column or thousands separator, or put brackets around a wrapped row");
    }
    if (emptyLineAt >= 0) {
      throw error(emptyLineAt, "this line may be an empty cell; remove it, or write 0");
    }
    lineUsed = true;
    afterValue = true;
    rowContinuesAt = token.end();
    valueDepth = brackets.size();
    delimiters = 0;
    delimitersAllowed = 1;
  }

  /** A spreadsheet saves an empty cell as two tabs. */
  private boolean followsEmptyTabCell() {
    return brackets.isEmpty()
        && rowContinuesAt >= 0
        && file.text().startsWith("\t\t", rowContinuesAt);
  }

  /** Besides a second list, this catches the accountant's (5) for -5. */
  private void checkSameList(boolean differs) {
    if (differs) {
      throw error("brackets must enclose the whole of a single list; write a negative value as -5");
    }
  }

  private IllegalArgumentException error(String message) {
    return error(token.start(), message);
  }

  private IllegalArgumentException error(int offset, String message) {
    Matcher newline = Pattern.compile("\\R").matcher(file.text()).region(0, offset);
    int line = 1;
    int lineStart = 0;
    while (newline.find()) {
      line++;
      lineStart = newline.end();
    }
    return new IllegalArgumentException(
        "%s, line %d, column %d: %s".formatted(file.name(), line, offset - lineStart + 1, message));
  }
}
