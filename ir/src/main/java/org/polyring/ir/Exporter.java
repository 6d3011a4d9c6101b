package org.polyring.ir;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.ir.internal.data.DataTypes;
import org.polyring.ir.internal.syntax.Op;
import org.polyring.ir.internal.value.Cells;
import org.polyring.ir.internal.value.EngineSpace;
import org.polyring.ir.internal.value.Space;
import org.polyring.ir.internal.value.Values.Memory;
import org.polyring.ir.internal.value.Values.Variant;

/**
 * Copies a program's values out, so that the caller shares nothing with buffers, constants or
 * arguments.
 *
 * @param plain whether to give only numbers, lists and maps
 */
record Exporter(Op function, Function<Type.Polynomial, Space> spaces, boolean plain) {
  List<Object> values(List<Object> values, List<Type> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> value(values.get(i), types.get(i)))
        .toList();
  }

  private Object value(Object value, Type type) {
    if (type instanceof Type.Polynomial polynomial) {
      return polynomial(value, spaces.apply(polynomial));
    }
    if (type instanceof TensorType tensor) {
      return tensor((Cells) value, tensor);
    }
    if (type instanceof Type.Data data) {
      int tag = ((Variant) value).tag();
      String constructor =
          DataTypes.resolve(function, data).constructors().get(tag).name();
      List<Object> fields =
          values(((Variant) value).fields(), DataTypes.fields(function, data, tag));
      return plain ? Map.of(constructor, fields) : new DataValue(data.name(), constructor, fields);
    }
    if (value instanceof Memory memory) {
      return tensor(
          memory.cells(), new TensorType(memory.shape(), memory.cells().element(), ""));
    }
    return Numbers.load((Cells) value, 0);
  }

  private Object polynomial(Object value, Space space) {
    if (!plain && space instanceof EngineSpace engine) {
      return value instanceof Poly poly
          ? poly.copyTo(engine.ring().zero())
          : ((NttPoly) value).copyTo(engine.ring().zeroNtt());
    }
    Cells entries = space.entries(value);
    return plain
        ? Numbers.view(
            entries.size(), i -> Numbers.load(entries, i, limb -> space.read(entries, limb, i)))
        : new Tensor(TensorType.of(entries.element(), entries.size()), entries);
  }

  private Object tensor(Cells cells, TensorType type) {
    var copy = new Tensor(
        type,
        type.element() instanceof Type.Polynomial
            ? Cells.ofElements(
                type.element(), type.size(), i -> value(cells.get(i), type.element()))
            : cells.resized(cells.size()));
    return plain ? nested(copy.elements()::get, type.shape(), 0, 0) : copy;
  }

  private static Object nested(
      IntFunction<Object> element, List<Integer> shape, int axis, int ordinal) {
    return axis == shape.size()
        ? element.apply(ordinal)
        : Numbers.view(
            shape.get(axis), i -> nested(element, shape, axis + 1, ordinal * shape.get(axis) + i));
  }
}
