package org.polyring.ir.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.TreeMap;
import org.polyring.ParseException;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Source;

/**
 * Names a program by the SHA-256 of its text, without comments and without the white space outside
 * strings. Stored files hold these names, so the way to compute them never changes.
 */
public final class Digests {
  private Digests() {}

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }

  public static byte[] ofText(Source source) {
    return sha256().digest(tokens(source).getBytes(UTF_8));
  }

  /** Names what was chosen of a program: a line for the entry, then one for each define. */
  public static byte[] ofChoices(String entry, Map<String, String> defines) {
    var lines = new StringBuilder("@" + entry + "\n");
    new TreeMap<>(defines)
        .forEach((alias, text) ->
            lines.append(alias + "=" + tokens(new Source(text, ParseException::new)) + "\n"));
    return sha256().digest(lines.toString().getBytes(UTF_8));
  }

  private static String tokens(Source source) {
    var joined = new StringBuilder();
    for (var in = new Lexer(source); !in.at(Lexer.Kind.END); in.advance()) {
      joined.append(in.peek());
    }
    return joined.toString();
  }
}
