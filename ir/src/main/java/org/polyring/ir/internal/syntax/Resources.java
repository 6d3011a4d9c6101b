package org.polyring.ir.internal.syntax;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;

/** The blobs in a file's <code>{-# dialect_resources: ... #-}</code>, which follows their uses. */
final class Resources {
  private final Lexer in;
  private final int start;
  private final Map<String, String> blobs = new HashMap<>();
  private boolean searched;

  Resources(Lexer in) {
    this.in = in;
    this.start = in.offset();
  }

  /** Returns the text of a builtin resource, or null if the file has none of that name. */
  @Nullable
  String blob(String name) {
    if (!searched) {
      searched = true;
      int back = in.previousEnd();
      in.resume(start);
      while (!in.at(Kind.END)) {
        if (atSection()) {
          readSection();
        } else {
          in.advance();
        }
      }
      in.resume(back);
    }
    return blobs.get(name);
  }

  boolean atSection() {
    return in.at("{") && in.source().text().startsWith("{-#", in.offset());
  }

  void readSection() {
    in.resume(in.offset() + "{-#".length());
    entries(
        "#-",
        section -> group(owner -> group(name -> {
          String value = in.expect(in.at(Kind.WORD) ? Kind.WORD : Kind.STRING, "a string");
          if (section.equals("dialect_resources") && owner.equals("builtin")) {
            blobs.put(name, AttributeParser.unquote(value));
          }
        })));
    in.expect("}");
  }

  private void group(Consumer<String> value) {
    in.expect("{");
    entries("}", value);
  }

  private void entries(String close, Consumer<String> value) {
    in.list(close, () -> {
      String key = in.expect(in.at(Kind.STRING) ? Kind.STRING : Kind.WORD, "a name");
      in.expect(":");
      value.accept(AttributeParser.unquote(key));
    });
  }
}
