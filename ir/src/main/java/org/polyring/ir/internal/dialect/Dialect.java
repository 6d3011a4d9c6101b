package org.polyring.ir.internal.dialect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.model.Visibility;
import org.polyring.ir.internal.syntax.Grammar;

/** The types, attributes and ops that one package contributes. It is set up once, then only read. */
public final class Dialect {
  final String name;
  final List<OpDef> ops = new ArrayList<>();
  final Map<String, Grammar.Body<Declared>> types = new HashMap<>();
  final Map<String, Grammar.Body<Object>> attributes = new HashMap<>();
  final Map<String, String> properties = new HashMap<>();
  boolean closed;

  public Dialect(String name) {
    this.name = name;
  }

  /** Makes an unknown attribute of this dialect an error, where it would be skipped. */
  public Dialect closed() {
    closed = true;
    return this;
  }

  public Dialect ops(List<OpDef> definitions) {
    ops.addAll(definitions);
    return this;
  }

  public Dialect type(String spelling, Grammar.Body<ValueType> body) {
    return declaredType(
        spelling, (p, offset) -> new Declared(body.read(p, offset), Visibility.UNSET));
  }

  /** Adds a type that may carry a visibility. */
  public Dialect declaredType(String spelling, Grammar.Body<Declared> body) {
    types.put(spelling, body);
    return this;
  }

  public Dialect attribute(String spelling, Grammar.Body<Object> body) {
    attributes.put(spelling, body);
    return this;
  }

  /** Lets an attribute drop its name where it is an op's own, under a key. */
  public Dialect property(String key, String attribute) {
    properties.put(key, attribute);
    return this;
  }
}
