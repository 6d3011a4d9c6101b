package org.polyring.ir;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.polyring.ParseException;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Source;

/** Arguments and results as compact JSON, in which a key needs no quotes. */
final class Plain {
  private Plain() {}

  static String run(CompiledFunction function, String arguments) {
    return function.callPlain(arguments(arguments)).toString().replace(" ", "").replace('=', ':');
  }

  static Object[] arguments(String list) {
    return ((List<?>) value(new Lexer(new Source(list, ParseException::new)))).toArray();
  }

  private static Object value(Lexer in) {
    if (in.accept("[")) {
      var items = new ArrayList<Object>();
      in.list("]", () -> items.add(value(in)));
      return items;
    }
    if (in.accept("{")) {
      String key = in.expect(Lexer.Kind.WORD, "a key");
      in.expect(":");
      Object value = value(in);
      in.expect("}");
      return Map.of(key, value);
    }
    String number = (in.accept("-") ? "-" : "") + in.peek();
    in.advance();
    return number.contains(".") ? (Object) Double.valueOf(number) : new BigInteger(number);
  }
}
