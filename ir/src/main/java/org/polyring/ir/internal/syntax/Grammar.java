package org.polyring.ir.internal.syntax;

import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;

/** What the parser needs to know of the dialects. */
public interface Grammar {
  /** Reads what follows the name of a type or an attribute, which stood at an offset. */
  interface Body<T> {
    T read(AttributeParser parser, int offset);
  }

  /** Returns the structure of an op, or null if no dialect has it. */
  @Nullable
  OpKind op(String name);

  /** Reads an op's own syntax, after its name. */
  void readOp(OpParser parser, Op op);

  @Nullable
  Body<Declared> type(String name);

  /** Takes a name such as {@code #rns.value}, or a keyword such as {@code affine_map}. */
  @Nullable
  Body<Object> attribute(String name);

  /** Returns the attribute that stands under a key, if its name may be left out there. */
  @Nullable
  Body<Object> property(String key);

  /** Tells whether a dialect is known in full, so that a name which it lacks is a mistake. */
  boolean isClosed(String dialect);
}
