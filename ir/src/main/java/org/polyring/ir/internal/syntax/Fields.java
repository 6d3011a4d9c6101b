package org.polyring.ir.internal.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.syntax.Lexer;

/** The {@code <key = value, ...>} of a type or an attribute. Keys come in any order, once each. */
public final class Fields {
  private final Lexer in;
  private final String owner;
  private final int offset;
  private final Map<String, Object> values = new HashMap<>();

  /** Reads the list, given the way to read the value of each key that it may have. */
  public Fields(Lexer in, String owner, Map<String, Supplier<Object>> readers) {
    this.in = in;
    this.owner = owner;
    this.offset = in.offset();
    in.expect("<");
    in.list(">", () -> {
      String key = in.peek();
      Supplier<Object> reader = readers.get(key);
      if (reader == null || values.containsKey(key)) {
        throw in.error("%s takes %s, once each, but found %s"
            .formatted(owner, String.join(", ", new TreeSet<>(readers.keySet())), in.describe()));
      }
      in.advance();
      in.expect("=");
      values.put(key, reader.get());
    });
  }

  public <T> T get(String key, Class<T> kind) {
    T value = find(key, kind);
    if (value == null) {
      throw in.error(offset, owner + " needs '" + key + " = ...'");
    }
    return value;
  }

  public <T> @Nullable T find(String key, Class<T> kind) {
    return kind.cast(values.get(key));
  }

  public <T> T get(String key, Class<T> kind, T otherwise) {
    return Objects.requireNonNullElse(find(key, kind), otherwise);
  }

  /** Reads one of an enum's constants, in lower case. */
  public static <T extends Enum<T>> T keyword(Lexer in, Class<T> kind) {
    var words = new ArrayList<String>();
    for (T constant : kind.getEnumConstants()) {
      String word = constant.name().toLowerCase(Locale.ROOT);
      if (in.accept(word)) {
        return constant;
      }
      words.add("'" + word + "'");
    }
    throw in.expected(String.join(" or ", words));
  }
}
