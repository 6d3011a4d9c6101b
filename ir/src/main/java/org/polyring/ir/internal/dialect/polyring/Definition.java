package org.polyring.ir.internal.dialect.polyring;

import java.util.HashSet;
import java.util.List;
import org.polyring.ir.internal.model.ValueType;

/** What a {@code polyring.data} op defines. The position of an alternative is its tag. */
public record Definition(String name, int variableCount, List<Alternative> constructors) {
  public record Alternative(String name, List<ValueType> fields) {}

  public Definition {
    checkNames(name, constructors.stream().map(Alternative::name).toList());
  }

  /** Checks that a type has constructors, and that their names differ. */
  public static void checkNames(String type, List<String> constructors) {
    if (constructors.isEmpty()) {
      throw new IllegalArgumentException("@" + type + " needs at least one constructor");
    }
    var seen = new HashSet<String>();
    for (String name : constructors) {
      if (!seen.add(name)) {
        throw new IllegalArgumentException("@" + type + " has two constructors named " + name);
      }
    }
  }
}
