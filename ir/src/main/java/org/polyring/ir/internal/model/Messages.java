package org.polyring.ir.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps messages short, though a type may quote a polynomial of a million terms. */
public final class Messages {
  private static final int MAX_QUOTE = 240;
  private static final int MAX_MESSAGE = 720;

  private Messages() {}

  /** Spells a type, a name or a list of them, for use inside a message. */
  public static String brief(@Nullable Object item) {
    if (item instanceof List<?> list) {
      var first = list.stream().limit(MAX_QUOTE).map(Messages::brief).toList();
      return shorten(first.toString(), MAX_QUOTE);
    }
    return shorten(
        item instanceof ValueType type ? type.summary(Messages::brief) : String.valueOf(item),
        MAX_QUOTE);
  }

  /** Bounds a whole message. The cause often stands last, so the middle goes. */
  public static String bounded(@Nullable String message) {
    return shorten(String.valueOf(message), MAX_MESSAGE);
  }

  private static String shorten(String text, int limit) {
    return text.length() <= limit
        ? text
        : text.substring(0, limit / 2) + " ... " + text.substring(text.length() - limit / 2 + 5);
  }
}
