package org.polyring.ir;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Limits;
import org.polyring.ir.internal.data.DataTypes;
import org.polyring.ir.internal.syntax.Op;
import org.polyring.ir.internal.value.Cells;
import org.polyring.ir.internal.value.EngineSpace;
import org.polyring.ir.internal.value.Space;
import org.polyring.ir.internal.value.Types;
import org.polyring.ir.internal.value.Values.Variant;

/** Checks one argument against its type, and turns it into a program's value. */
final class Importer {
  private final Op function;
  private final Function<Type.Polynomial, Space> spaces;
  private final Consumer<Object> copies;
  private int depth;

  /** Tells {@code copies} of everything that it allocates to hold the argument. */
  Importer(Op function, Function<Type.Polynomial, Space> spaces, Consumer<Object> copies) {
    this.function = function;
    this.spaces = spaces;
    this.copies = copies;
  }

  Object value(@Nullable Object given, Type type) {
    if (type instanceof Type.Polynomial polynomial) {
      return polynomial(given, spaces.apply(polynomial));
    }
    if (type instanceof Type.Data data) {
      return data(given, data);
    }
    if (type instanceof Type.MemRef) {
      throw new IllegalArgumentException("a memref cannot come from outside; use a tensor");
    }
    if (given instanceof Tensor tensor) {
      return tensor(tensor, type);
    }
    checkShape(given, Types.shape(type));
    Cells cells = own(Cells.zeros(type));
    fill(given, cells, Types.shape(type), 0);
    return cells;
  }

  private <T> T own(T copy) {
    copies.accept(copy);
    return copy;
  }

  private Object tensor(Tensor given, Type type) {
    if (!Types.like(type, given.type().element()).equals(type)
        || !Types.sameShape(given.type(), type)) {
      throw new IllegalArgumentException("expected " + type + ", but found " + given.type());
    }
    if (!(given.type().element() instanceof Type.Polynomial)) {
      return given.cells();
    }
    Cells cells = Cells.zeros(type);
    fill(given.elements(), cells, List.of(cells.size()), 0);
    return cells;
  }

  /** Refuses lists that are too short before a large tensor is allocated for them. */
  private static void checkShape(@Nullable Object given, List<Integer> shape) {
    if (shape.isEmpty()) {
      return;
    }
    List<?> rows = Numbers.list(given, shape.get(0));
    List<Integer> inner = List.copyOf(shape.subList(1, shape.size()));
    if (!inner.isEmpty()) {
      int i = 0;
      for (Object row : rows) {
        Numbers.at("element", i++, () -> checkShape(row, inner));
      }
    }
  }

  private void fill(@Nullable Object given, Cells cells, List<Integer> shape, int ordinal) {
    if (!shape.isEmpty()) {
      Object[] items = Numbers.list(given, shape.get(0)).toArray();
      List<Integer> inner = List.copyOf(shape.subList(1, shape.size()));
      for (int i = 0; i < items.length; i++) {
        int at = i;
        Numbers.at("element", i, () -> fill(items[at], cells, inner, ordinal * items.length + at));
      }
    } else if (cells.element() instanceof Type.Polynomial) {
      cells.set(ordinal, value(given, cells.element()));
    } else {
      Numbers.store(given, cells, ordinal);
    }
  }

  private Object polynomial(@Nullable Object given, Space space) {
    if (given instanceof Poly poly) {
      return shared(poly, poly.ring(), Type.Form.COEFF, space);
    }
    if (given instanceof NttPoly poly) {
      return shared(poly, poly.ring(), Type.Form.EVAL, space);
    }
    List<?> list = given instanceof Tensor tensor ? tensor.elements() : Numbers.list(given);
    space.length(list.size());
    Object[] items = list.toArray();
    Cells entries = own(Cells.zeros(Types.coefficient(space.type()), items.length));
    for (int i = 0; i < items.length; i++) {
      int at = i;
      Numbers.at("entry", i, () -> Numbers.store(items[at], entries, at, space.moduli()));
    }
    return own(space.fromEntries(entries));
  }

  /** The engine's own values are used as they are, since no step writes to an input. */
  private static Object shared(Object value, Ring ring, Type.Form form, Space space) {
    if (!(space instanceof EngineSpace engine)
        || space.type().form() != form
        || !engine.ring().equals(ring)) {
      throw new IllegalArgumentException("expected %s, but found %s of %s"
          .formatted(space.type(), form == Type.Form.EVAL ? "an NttPoly" : "a Poly", ring));
    }
    return value;
  }

  private Object data(@Nullable Object given, Type.Data type) {
    Object constructor;
    Object fields;
    if (given instanceof DataValue value) {
      if (!value.type().equals(type.name())) {
        throw new IllegalArgumentException(
            "expected a " + type.name() + ", but found a " + value.type());
      }
      constructor = value.constructor();
      fields = value.fields();
    } else if (given instanceof Map<?, ?> map && map.size() == 1) {
      constructor = map.keySet().iterator().next();
      fields = map.get(constructor);
    } else {
      throw Numbers.mismatch("a " + type.name() + " as {\"Constructor\": [fields]}", given);
    }
    if (++depth > Limits.MAX_NESTING) {
      throw new IllegalArgumentException(
          "nesting is past the limit of " + Limits.MAX_NESTING + " levels");
    }
    int tag = DataTypes.tag(function, type, String.valueOf(constructor));
    List<Type> types = DataTypes.fields(function, type, tag);
    Object[] values = Numbers.list(fields, types.size()).toArray(new Object[0]);
    for (int i = 0; i < values.length; i++) {
      int at = i;
      Numbers.at("field", i, () -> values[at] = value(values[at], types.get(at)));
    }
    depth--;
    return Variant.of(tag, Arrays.asList(values));
  }
}
