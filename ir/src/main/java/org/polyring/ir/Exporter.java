package org.polyring.ir;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.ir.internal.dialect.polyring.DataTypes;
import org.polyring.ir.internal.dialect.polyring.NamedType;
import org.polyring.ir.internal.model.Cells;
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

/**
 * Copies a program's values out, so that the caller shares nothing with buffers, constants or
 * arguments.
 *
 * @param plain whether to give only numbers, lists and maps
 */
record Exporter(Op function, Function<PolynomialType, Space> spaces, boolean plain) {
  List<Object> values(List<Object> values, List<ValueType> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> value(values.get(i), types.get(i)))
        .toList();
  }

  Object value(Object value, ValueType type) {
    if (value.equals(Cells.UNDEFINED)) {
      throw new IllegalArgumentException("a result holds an element that nothing has stored");
    }
    if (type instanceof PolynomialType polynomial) {
      return polynomial(value, spaces.apply(polynomial));
    }
    if (type instanceof RankedTensorType tensor) {
      return tensor((Cells) value, tensor);
    }
    if (type instanceof NamedType data) {
      int tag = ((Variant) value).tag();
      String constructor =
          DataTypes.resolve(function, data).constructors().get(tag).name();
      List<Object> fields =
          values(((Variant) value).fields(), DataTypes.fields(function, data, tag));
      return plain ? Map.of(constructor, fields) : new DataValue(data.name(), constructor, fields);
    }
    if (value instanceof Memory memory) {
      return tensor(
          memory.read(), new RankedTensorType(memory.shape(), memory.cells().element(), ""));
    }
    if (!Types.isNumeric(type)) {
      throw new IllegalArgumentException(Messages.brief(type) + " cannot be handed out");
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
        : new Tensor(TensorType.of(PublicTypes.of(entries.element()), entries.size()), entries);
  }

  private Object tensor(Cells cells, RankedTensorType type) {
    var copy = new Tensor(
        (TensorType) PublicTypes.of(type),
        !Types.isNumeric(type)
            ? Cells.ofElements(
                type.element(), type.size(), i -> value(cells.get(i), type.element()))
            : cells.resized(cells.size()));
    return plain ? nested(copy.elements()::get, type.shape(), 0, 0) : copy;
  }

  static Object nested(IntFunction<Object> element, List<Integer> shape, int axis, int ordinal) {
    return axis == shape.size()
        ? element.apply(ordinal)
        : Numbers.view(
            shape.get(axis), i -> nested(element, shape, axis + 1, ordinal * shape.get(axis) + i));
  }
}
