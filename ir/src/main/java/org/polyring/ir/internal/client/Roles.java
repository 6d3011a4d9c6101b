package org.polyring.ir.internal.client;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.model.Attributes.Dictionary;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;

/** Finds the entry and the client's functions of a module that HEIR compiled, in either spelling. */
public final class Roles {
  /** The older spelling's attribute for each role that marks a function as a helper. */
  private static final Map<String, String> MARKERS = Map.of(
      "client.encrypt", "client.enc_func",
      "client.decrypt", "client.dec_func",
      "client.encrypt_zero", "client.enc_zero_func",
      "client.pack", "client.pack_func",
      "server.evaluate", "client.preprocessed_func",
      "server.preprocessing", "server.preprocessing_func");

  /** How HEIR names its helpers, which serves where one has no attribute. */
  private static final Pattern HELPER = Pattern.compile(
      ".+__(preprocessing|preprocessed|(encrypt__arg|encrypt__zero__|decrypt__result)[0-9]+)"
          + "|internal_generic_.+");

  private Roles() {}

  /** Returns what a function's attributes say of it in a role, or null if it does not have that. */
  private static @Nullable Map<String, Object> fields(Op function, String role) {
    if (function.attributes().get("heir.interface") instanceof Dictionary newer
        && newer.entries().get("roles") instanceof Items roles
        && roles.values().contains(role)) {
      return newer.entries();
    }
    Object older = function.attributes().get(MARKERS.getOrDefault(role, ""));
    return older == null
        ? null
        : older instanceof Dictionary dictionary ? dictionary.entries() : Map.of();
  }

  /** Returns the functions that may be the entry: those marked so, or else those that are no helper. */
  public static List<Op> entries(List<Op> functions) {
    List<Op> marked =
        functions.stream().filter(function -> fields(function, "entry") != null).toList();
    return marked.isEmpty()
        ? functions.stream().filter(function -> !isHelper(function)).toList()
        : marked;
  }

  private static boolean isHelper(Op function) {
    return HELPER.matcher(Functions.name(function)).matches()
        || MARKERS.keySet().stream().anyMatch(role -> fields(function, role) != null);
  }

  /** Returns the function that encrypts each argument of an entry, by the argument's position. */
  public static Map<Integer, Op> encryptors(Op entry) {
    return helpers(entry, "client.encrypt", "__encrypt__arg");
  }

  public static Map<Integer, Op> decryptors(Op entry) {
    return helpers(entry, "client.decrypt", "__decrypt__result");
  }

  private static Map<Integer, Op> helpers(Op entry, String role, String infix) {
    String name = Functions.name(entry);
    var byName = Pattern.compile(Pattern.quote(name + infix) + "([0-9]{1,6})");
    var found = new TreeMap<Integer, Op>();
    for (Op function : entry.parent().region(0).ops()) {
      if (function.is(OpKind.FUNCTION) && Functions.hasBody(function)) {
        Map<String, Object> fields = fields(function, role);
        Matcher named = byName.matcher(Functions.name(function));
        if (fields != null
            && name.equals(fields.get("func_name"))
            && fields.get("index") instanceof IntegerLiteral index) {
          found.put(index.value().intValue(), function);
        } else if (named.matches()) {
          found.putIfAbsent(Integer.valueOf(named.group(1)), function);
        }
      }
    }
    return found;
  }

  /** Tells whether an entry's parameter takes a fresh encryption of zero, and no argument. */
  public static boolean takesZero(Op entry, int parameter) {
    return Functions.annotation(entry, "arg_attrs", parameter, "client.enc_zero_arg") != null;
  }
}
