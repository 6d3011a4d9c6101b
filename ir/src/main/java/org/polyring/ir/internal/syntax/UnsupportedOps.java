package org.polyring.ir.internal.syntax;

import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.model.Faults;
import org.polyring.ir.internal.model.Messages;

/**
 * Lists the ops that no dialect has. The parser cannot get past the first, whose syntax it does not
 * know, so this goes by tokens alone.
 */
public final class UnsupportedOps {
  private static final Pattern NAME = Pattern.compile("[a-z_][a-z0-9_]*\\.[a-z_][\\w.]*");

  private static final List<String> AFTER_KEY = List.of("=", ",", "}", ">", ":");

  private UnsupportedOps() {}

  static String message(String name) {
    return "the op '" + Messages.brief(name) + "' is not supported";
  }

  /** Adds a fault at the first use of each such op, unless it has one already. */
  public static void report(Lexer in, Grammar grammar, Faults faults) {
    var reported = new HashSet<String>();
    faults.found().forEach(fault -> reported.add(fault.message()));
    boolean mayBeKey = false;
    while (!in.at(Kind.END) && !faults.isFull()) {
      int offset = in.offset();
      boolean generic = in.at(Kind.STRING);
      String name = generic || in.at(Kind.WORD) ? AttributeParser.unquote(in.peek()) : "";
      boolean opensEntry = in.at("{") || in.at(",") || in.at("<");
      in.advance();
      // A dotted word is an op, unless it is the key of an attribute or the name of a resource.
      boolean isOp = generic ? in.at("(") : !(mayBeKey && AFTER_KEY.stream().anyMatch(in::at));
      if (isOp
          && NAME.matcher(name).matches()
          && grammar.op(name) == null
          && reported.add(message(name))) {
        faults.add(offset, message(name), List.of());
      }
      mayBeKey = opensEntry;
    }
  }
}
