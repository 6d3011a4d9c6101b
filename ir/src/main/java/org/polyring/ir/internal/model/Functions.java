package org.polyring.ir.internal.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.Attributes.Dictionary;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.model.Attributes.Signature;
import org.polyring.ir.internal.model.Attributes.Symbol;

/** Questions about functions and calls. */
public final class Functions {
  public static final String CALL = "func.call";
  public static final String RETURN = "func.return";

  private Functions() {}

  public static String name(Op function) {
    return function.string("sym_name");
  }

  /** Returns the function's type, in which HEIR's {@code secret.secret} counts as a visibility. */
  public static Signature signature(Op function) {
    Signature written = writtenSignature(function);
    return function.has("arg_attrs") || function.has("res_attrs")
        ? new Signature(
            marked(function, "arg_attrs", written.parameters()),
            marked(function, "res_attrs", written.results()))
        : written;
  }

  /** Returns the function's type alone, whatever attributes its parameters and results have. */
  public static Signature writtenSignature(Op function) {
    return function.attribute("function_type", Signature.class, "a function type");
  }

  /** Tells whether a parameter or a result has HEIR's {@code secret.secret}. */
  public static boolean isMarkedSecret(Op function, String list, int position) {
    return annotation(function, list, position, "secret.secret") != null;
  }

  private static List<Declared> marked(Op function, String list, List<Declared> written) {
    var types = new ArrayList<>(written);
    for (int i = 0; i < types.size(); i++) {
      Declared own = types.get(i);
      if (isMarkedSecret(function, list, i) && !own.type().isEncrypted()) {
        function.require(
            own.visibility() != Visibility.PUBLIC, "marks a public type with secret.secret");
        types.set(i, new Declared(own.type(), Visibility.SECRET));
      }
    }
    return types;
  }

  /** Returns an attribute of one parameter ({@code arg_attrs}) or result ({@code res_attrs}). */
  public static @Nullable Object annotation(Op function, String list, int position, String name) {
    return function.attributes().get(list) instanceof Items each
            && position < each.values().size()
            && each.values().get(position) instanceof Dictionary dictionary
        ? dictionary.entries().get(name)
        : null;
  }

  public static boolean hasBody(Op function) {
    return !function.region(0).isEmpty();
  }

  public static boolean isPublic(Op function) {
    return !function.has("sym_visibility") || function.string("sym_visibility").equals("public");
  }

  /** Returns the function that a call names. */
  public static Op callee(Op call) {
    String name = call.attribute("callee", Symbol.class, "a symbol").name();
    Op function = call.lookup(name);
    call.require(
        function != null && function.is(OpKind.FUNCTION), "names @%s, which is no function", name);
    return requireNonNull(function);
  }
}
