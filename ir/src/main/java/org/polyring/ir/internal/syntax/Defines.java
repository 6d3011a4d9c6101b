package org.polyring.ir.internal.syntax;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.polyring.IntPolynomial;
import org.polyring.ParseException;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.model.Messages;

/** Specialization: the attributes that a caller puts in place of a program's own aliases. */
public final class Defines {
  private final Map<String, String> texts = new HashMap<>();
  private final Set<String> aliasesSeen = new TreeSet<>();
  private boolean readAll = true;

  /** Takes the text of each attribute by the name of its alias, with or without the hash sign. */
  public Defines(Map<String, String> given) {
    given.forEach((name, text) -> {
      if (texts.put(name.startsWith("#") ? name : "#" + name, text) != null) {
        throw new IllegalArgumentException("two values are given for " + Messages.brief(name));
      }
    });
  }

  /** Returns the text of each attribute by its alias, which has its hash sign. */
  public Map<String, String> texts() {
    return Map.copyOf(texts);
  }

  /** Returns what an alias stands for: the caller's attribute if there is one, else its own. */
  Object apply(String name, Object own, AttributeParser earlier) {
    if (!name.startsWith("#")) {
      return own;
    }
    aliasesSeen.add(name);
    String text = texts.get(name);
    if (text == null) {
      return own;
    }
    try {
      var in = new Lexer(new Source(text, ParseException::new));
      if (own instanceof IntPolynomial && !in.at(Lexer.Kind.ATTRIBUTE)) {
        return IntPolynomial.parse(text);
      }
      Object value = earlier.on(in).attribute();
      in.expect(Lexer.Kind.END, "the end of the value");
      return value;
    } catch (ParseException e) {
      throw new IllegalArgumentException(
          "in the value given for " + Messages.brief(name) + ": " + Messages.bounded(e.reason()),
          e);
    }
  }

  /** Notes that some text could not be read, so that any name might be defined there. */
  public void excuseUnused() {
    readAll = false;
  }

  /** Refuses a name that the program does not define. */
  public void requireAllUsed() {
    for (String name : new TreeSet<>(texts.keySet())) {
      if (readAll && !aliasesSeen.contains(name)) {
        throw new IllegalArgumentException(
            "cannot define %s: the program's attribute aliases are %s"
                .formatted(
                    Messages.brief(name),
                    aliasesSeen.isEmpty()
                        ? "none"
                        : Messages.brief(String.join(", ", aliasesSeen))));
      }
    }
  }
}
