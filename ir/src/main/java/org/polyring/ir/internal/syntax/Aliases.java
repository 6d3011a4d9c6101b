package org.polyring.ir.internal.syntax;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Visibility;

/** What the {@code #name} and {@code !name} defined so far stand for. */
final class Aliases {
  private final Map<String, Object> values = new HashMap<>();

  /** Defines an attribute or a Declared type, unless the name is taken. */
  boolean define(String name, Object value) {
    return values.putIfAbsent(name, value) == null;
  }

  @Nullable
  Object get(String name) {
    return values.get(name);
  }

  /** Looks a name up for the ring parser, which knows coefficient types but no others. */
  @Nullable
  Object getForRing(String name) {
    return values.get(name) instanceof Declared declared
            && declared.visibility() == Visibility.UNSET
            && declared.type() instanceof ScalarType scalar
        ? scalar.kind()
        : values.get(name);
  }
}
