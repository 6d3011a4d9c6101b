package org.polyring.internal.syntax;

import java.math.BigInteger;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.polyring.internal.Limits;

/**
 * A cursor over MLIR's tokens. It holds one token, the current one, and allocates only when asked
 * for a token's text or value. Not thread-safe.
 */
public final class Lexer {
  /** The kinds of token. */
  public enum Kind {
    /** {@code func.func}, {@code i32}. */
    WORD,
    /** {@code %0}. */
    VALUE,
    /** {@code #ring}. */
    ATTRIBUTE,
    /** {@code !poly}. */
    TYPE,
    /** {@code ^bb0}. */
    BLOCK,
    /** A name after an at sign. */
    SYMBOL,
    /** Decimal or hexadecimal digits, without a sign. */
    INTEGER,
    /** Digits with a point, without a sign. */
    FLOAT,
    /** Text in double quotes. */
    STRING,
    /** {@code ->}, or any single character that starts no other token. */
    PUNCTUATION,
    /** The end of the text. */
    END
  }

  private final Source source;
  private final String text;
  private final int from;
  private final int limit;
  private Kind kind = Kind.END;
  private int start;
  private int end;
  private int previousEnd;
  private int depth;

  /** Starts at the first token of a text. */
  public Lexer(Source source) {
    this(source, 0, source.text().length());
  }

  /** Starts at the first token between two offsets. */
  public Lexer(Source source, int from, int to) {
    this.source = source;
    this.text = source.text();
    this.from = from;
    this.limit = to;
    resume(from);
  }

  /** Returns the whole text. */
  public Source source() {
    return source;
  }

  /** Returns the offset of the current token. */
  public int offset() {
    return start;
  }

  /** Returns the offset just after the token before the current one. */
  public int previousEnd() {
    return previousEnd;
  }

  /** Returns the current token's text. */
  public String peek() {
    return text.substring(start, end);
  }

  /** Returns the character that touches the current token's end, or 0 at the end of the text. */
  public char following() {
    return charAt(end);
  }

  /** Tells whether the current token is of a kind. */
  public boolean at(Kind wanted) {
    return kind == wanted;
  }

  /** Tells whether the current token is spelled so. */
  public boolean at(String spelling) {
    return end - start == spelling.length() && text.startsWith(spelling, start);
  }

  /** Tells whether the current token begins so. */
  public boolean atPrefix(String prefix) {
    return end - start >= prefix.length() && text.startsWith(prefix, start);
  }

  /** Consumes the current token if it is spelled so. */
  public boolean accept(String spelling) {
    boolean found = at(spelling);
    if (found) {
      advance();
    }
    return found;
  }

  /** Consumes a token that must be spelled so. */
  public void expect(String spelling) {
    if (!accept(spelling)) {
      throw expected("'" + spelling + "'");
    }
  }

  /** Consumes a token that must be of a kind, and returns its text. */
  public String expect(Kind wanted, String description) {
    if (kind != wanted) {
      throw expected(description);
    }
    String spelling = peek();
    advance();
    return spelling;
  }

  /** Consumes an integer and its optional minus sign. */
  public BigInteger integer() {
    boolean negative = accept("-");
    if (kind != Kind.INTEGER) {
      throw error("expected an integer, but found " + describe());
    }
    boolean hex = atPrefix("0x");
    int radix = hex ? 16 : 10;
    int first = hex ? start + 2 : start;
    while (first < end - 1 && text.charAt(first) == '0') {
      first++;
    }
    // A digit is worth over three bits. Counting first keeps BigInteger's quadratic parse short.
    if (end - first > Limits.MAX_BITS / 3) {
      throw tooWide();
    }
    BigInteger value = end - first < 16
        ? BigInteger.valueOf(Long.parseLong(text, first, end, radix))
        : new BigInteger(text.substring(first, end), radix);
    if (value.bitLength() > Limits.MAX_BITS) {
      throw tooWide();
    }
    advance();
    return negative ? value.negate() : value;
  }

  private IllegalArgumentException tooWide() {
    return error("the integer is past the limit of " + Limits.MAX_BITS + " bits");
  }

  /** Reads items separated by commas up to {@code close}, and consumes it. There may be none. */
  public void list(String close, Runnable item) {
    if (accept(close)) {
      return;
    }
    do {
      item.run();
    } while (accept(","));
    if (!accept(close)) {
      throw expected("',' or '" + close + "'");
    }
  }

  /** Runs one level of a recursive rule, unless that would be past the nesting limit. */
  public <T> T nested(Supplier<T> rule) {
    if (depth == Limits.MAX_NESTING) {
      throw error("nesting is past the limit of " + Limits.MAX_NESTING + " levels");
    }
    depth++;
    try {
      return rule.get();
    } finally {
      depth--;
    }
  }

  /** Returns an error at the current token. */
  public IllegalArgumentException error(String reason) {
    return source.error(kind == Kind.END ? Math.max(from, start - 1) : start, reason);
  }

  /** Returns an error at an offset. */
  public IllegalArgumentException error(int offset, String reason) {
    return source.error(offset, reason);
  }

  /** Reports something missing. Like MLIR, it points just after the last token that was right. */
  public IllegalArgumentException expected(String description) {
    return source.error(
        previousEnd == from ? start : previousEnd,
        "expected " + description + ", but found " + describe());
  }

  /** Names the current token for a message. Numbers may be secret, so they are not shown. */
  public String describe() {
    return switch (kind) {
      case END -> "the end of the text";
      case INTEGER -> "an integer";
      case FLOAT -> "a number with a decimal point";
      case STRING -> "a string";
      default ->
        text.charAt(start) < ' ' || text.charAt(start) > '~'
            ? "the character U+%04X".formatted(text.codePointAt(start))
            : "'" + text.substring(start, Math.min(end, start + 60)) + "'";
    };
  }

  /** Moves to the next token. */
  public void advance() {
    resume(end);
  }

  /** Moves to the first token from an offset on, which may be inside the current one. */
  public void resume(int offset) {
    previousEnd = offset;
    start = skip(offset, Lexer::isSpace);
    while (charAt(start) == '/' && charAt(start + 1) == '/') {
      start = skip(skip(start, c -> c != '\n' && c != '\r'), Lexer::isSpace);
    }
    end = Math.min(start + 1, limit);
    kind = start == limit ? Kind.END : scan(text.charAt(start));
  }

  private Kind scan(char first) {
    if (isLetter(first)) {
      end = skip(end, Lexer::isWordPart);
      return Kind.WORD;
    }
    if (isDigit(first)) {
      return scanNumber();
    }
    if (first == '-' && charAt(end) == '>') {
      end++;
    }
    return switch (first) {
      case '%' -> scanName(Kind.VALUE);
      case '#' -> scanName(Kind.ATTRIBUTE);
      case '!' -> scanName(Kind.TYPE);
      case '^' -> scanName(Kind.BLOCK);
      case '@' -> charAt(end) == '"' ? scanString(end, Kind.SYMBOL) : scanName(Kind.SYMBOL);
      case '"' -> scanString(start, Kind.STRING);
      default -> Kind.PUNCTUATION;
    };
  }

  private Kind scanName(Kind named) {
    end = skip(end, isDigit(charAt(end)) ? Lexer::isDigit : c -> isWordPart(c) || c == '-');
    if (charAt(end - 1) == '-' && charAt(end) == '>') {
      end--;
    }
    return end == start + 1 ? Kind.PUNCTUATION : named;
  }

  private Kind scanNumber() {
    if (charAt(start) == '0' && charAt(end) == 'x' && isHexDigit(charAt(end + 1))) {
      end = skip(end + 1, Lexer::isHexDigit);
      return Kind.INTEGER;
    }
    end = skip(end, Lexer::isDigit);
    if (charAt(end) != '.') {
      return Kind.INTEGER;
    }
    end = skip(end + 1, Lexer::isDigit);
    if (charAt(end) == 'e' || charAt(end) == 'E') {
      int digits = charAt(end + 1) == '-' || charAt(end + 1) == '+' ? end + 2 : end + 1;
      if (isDigit(charAt(digits))) {
        end = skip(digits, Lexer::isDigit);
      }
    }
    return Kind.FLOAT;
  }

  private Kind scanString(int quote, Kind quoted) {
    for (int i = quote + 1; i < limit && charAt(i) != '\n'; i += charAt(i) == '\\' ? 2 : 1) {
      if (charAt(i) == '"') {
        end = i + 1;
        return quoted;
      }
    }
    throw source.error(quote, "the string has no closing quote on its line");
  }

  private int skip(int offset, IntPredicate member) {
    int i = offset;
    while (i < limit && member.test(text.charAt(i))) {
      i++;
    }
    return i;
  }

  private char charAt(int offset) {
    return offset < limit ? text.charAt(offset) : 0;
  }

  /** MLIR's white space, and the no-break space that text copied from a web page brings. */
  private static boolean isSpace(int c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\u00A0';
  }

  private static boolean isLetter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isHexDigit(int c) {
    return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
  }

  private static boolean isWordPart(int c) {
    return isLetter(c) || isDigit(c) || c == '$' || c == '.';
  }
}
