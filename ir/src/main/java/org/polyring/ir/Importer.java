package org.polyring.ir;

import java.util.ArrayList;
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
import org.polyring.ir.internal.dialect.polyring.DataTypes;
import org.polyring.ir.internal.dialect.polyring.NamedType;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.DynamicTensorType;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.MemRefType;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.value.EngineSpace;
import org.polyring.ir.internal.value.Memory;
import org.polyring.ir.internal.value.Space;
import org.polyring.ir.internal.value.Values.Variant;

/** Checks one argument against its type, and turns it into a program's value. */
final class Importer {
  private final Op function;
  private final Function<PolynomialType, Space> spaces;
  private final Consumer<Object> copies;
  private int depth;

  /** Tells {@code copies} of everything that it allocates to hold the argument. */
  Importer(Op function, Function<PolynomialType, Space> spaces, Consumer<Object> copies) {
    this.function = function;
    this.spaces = spaces;
    this.copies = copies;
  }

  Object value(@Nullable Object given, ValueType type) {
    if (type instanceof PolynomialType polynomial) {
      return polynomial(given, spaces.apply(polynomial));
    }
    if (type instanceof NamedType data) {
      return data(given, data);
    }
    if (type instanceof MemRefType memref) {
      return memory(given, memref);
    }
    if (type instanceof DynamicTensorType tensor) {
      return memory(given, new MemRefType(tensor.shape(), tensor.element()));
    }
    if (!Types.isNumeric(type) && !(Types.element(type) instanceof PolynomialType)) {
      throw new IllegalArgumentException(Messages.brief(type) + " cannot come from outside");
    }
    if (given instanceof Tensor tensor) {
      return tensor(tensor, type);
    }
    checkShape(given, Types.shape(type));
    Cells cells = own(Cells.zeros(type));
    fill(given, cells, Types.shape(type), 0);
    return cells;
  }

  /** Copies the elements, and takes the extents that the type leaves open from them. */
  private Memory memory(@Nullable Object given, MemRefType type) {
    List<Integer> written = type.shape();
    List<Integer> found =
        given instanceof Tensor tensor ? tensor.type().shape() : extents(given, type);
    var shape = new ArrayList<>(written == null ? found : written);
    for (int axis = 0; axis < shape.size(); axis++) {
      shape.set(
          axis, shape.get(axis) >= 0 ? shape.get(axis) : axis < found.size() ? found.get(axis) : 0);
    }
    var cells = (Cells) value(given, new RankedTensorType(shape, type.element()));
    return new Memory(List.copyOf(shape), own(cells.resized(cells.size())));
  }

  private static List<Integer> extents(@Nullable Object given, MemRefType type) {
    var extents = new ArrayList<Integer>();
    for (Object item = given;
        item instanceof List || (item != null && item.getClass().isArray()); ) {
      List<?> list = Numbers.list(item);
      extents.add(list.size());
      item = list.isEmpty() || extents.size() > Limits.MAX_NESTING ? null : list.get(0);
    }
    // The innermost list of such an element is its parts.
    boolean hasParts =
        !extents.isEmpty() && !extents.contains(0) && Numbers.hasParts(type.element());
    return extents.subList(0, extents.size() - (hasParts ? 1 : 0));
  }

  private <T> T own(T copy) {
    copies.accept(copy);
    return copy;
  }

  private Object tensor(Tensor given, ValueType type) {
    ValueType found = PublicTypes.model(given.type());
    if (!Types.element(found).equals(Types.element(type)) || !Types.sameShape(found, type)) {
      throw new IllegalArgumentException(
          "expected " + Messages.brief(type) + ", but found " + Messages.brief(found));
    }
    if (Types.isNumeric(type)) {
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
    } else if (cells.element() instanceof PolynomialType) {
      cells.set(ordinal, value(given, cells.element()));
    } else {
      Numbers.store(given, cells, ordinal);
    }
  }

  private Object polynomial(@Nullable Object given, Space space) {
    if (given instanceof Poly poly) {
      return shared(poly, poly.ring(), Form.COEFF, space);
    }
    if (given instanceof NttPoly poly) {
      return shared(poly, poly.ring(), Form.EVAL, space);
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
  private static Object shared(Object value, Ring ring, Form form, Space space) {
    if (!(space instanceof EngineSpace engine)
        || space.type().form() != form
        || !engine.ring().equals(ring)) {
      throw new IllegalArgumentException("expected %s, but found %s of %s"
          .formatted(
              Messages.brief(space.type()),
              form == Form.EVAL ? "an NttPoly" : "a Poly",
              Messages.brief(ring)));
    }
    return value;
  }

  private Object data(@Nullable Object given, NamedType type) {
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
    List<ValueType> types = DataTypes.fields(function, type, tag);
    Object[] values = Numbers.list(fields, types.size()).toArray(new Object[0]);
    for (int i = 0; i < values.length; i++) {
      int at = i;
      Numbers.at("field", i, () -> values[at] = value(values[at], types.get(at)));
    }
    depth--;
    return Variant.of(tag, Arrays.asList(values));
  }
}
