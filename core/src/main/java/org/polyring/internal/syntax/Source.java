package org.polyring.internal.syntax;

import java.util.function.Supplier;
import org.polyring.internal.Limits;

/** A text, and the way from its offsets to lines and columns. Immutable. */
public final class Source {
  /** Line numbers are kept once per block, so that even a text of newlines needs little memory. */
  private static final int BLOCK = 4096;

  /** Makes the exception for a fault at a known place. */
  public interface Errors {
    IllegalArgumentException at(String reason, int line, int column);
  }

  private final Errors errors;
  private final String text;
  private final int[] lineAtBlock;

  /** Wraps a text, dropping a byte order mark. */
  public Source(String text, Errors errors) {
    this.errors = errors;
    if (text.length() > Limits.MAX_TEXT_BYTES) {
      throw errors.at(
          "the text is past the limit of " + (Limits.MAX_TEXT_BYTES >> 20) + " MiB", 1, 1);
    }
    this.text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    lineAtBlock = new int[this.text.length() / BLOCK + 1];
    lineAtBlock[0] = 1;
    for (int i = 1; i < lineAtBlock.length; i++) {
      lineAtBlock[i] = lineAtBlock[i - 1] + lineBreaks((i - 1) * BLOCK, i * BLOCK);
    }
  }

  /** Returns the text that offsets refer to. */
  public String text() {
    return text;
  }

  /** Returns the line of an offset, from 1. */
  public int line(int offset) {
    return lineAtBlock[offset / BLOCK] + lineBreaks(offset - offset % BLOCK, offset);
  }

  /** Returns the column of an offset, from 1. */
  public int column(int offset) {
    int start = offset;
    while (start > 0 && !endsLine(start - 1)) {
      start--;
    }
    return offset - start + 1;
  }

  /** Returns a line without its terminator. */
  public String lineText(int line) {
    int block = 0;
    while (block + 1 < lineAtBlock.length && lineAtBlock[block + 1] < line) {
      block++;
    }
    int start = block * BLOCK;
    for (int at = lineAtBlock[block]; at < line && start < text.length(); start++) {
      at += endsLine(start) ? 1 : 0;
    }
    int end = start;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    return text.substring(start, end);
  }

  /** Returns an error at an offset, for the caller to throw. */
  public IllegalArgumentException error(int offset, String reason) {
    return errors.at(reason, line(offset), column(offset));
  }

  /** Runs a validating factory, and places its refusal at an offset, unless it has a place. */
  public <T> T located(int offset, Supplier<T> factory) {
    try {
      return factory.get();
    } catch (IllegalArgumentException e) {
      IllegalArgumentException placed = error(offset, String.valueOf(e.getMessage()));
      throw e.getClass() == placed.getClass() ? e : placed;
    }
  }

  private int lineBreaks(int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      count += endsLine(i) ? 1 : 0;
    }
    return count;
  }

  private boolean endsLine(int i) {
    char c = text.charAt(i);
    return c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1));
  }
}
