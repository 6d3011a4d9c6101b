package org.polyring.ir.internal.dialect.polyring;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.ValueType;

/** Resolves the uses of named data types against their definitions. */
public final class DataTypes {
  public static final String DEFINITION = "polyring.data";

  private DataTypes() {}

  /** Returns what a {@code polyring.data} op defines. */
  public static Definition definedBy(Op op) {
    return op.attribute("definition", Definition.class, "given in the op's own syntax");
  }

  /** Returns the definition that a type names, as seen from an op. */
  public static Definition resolve(Op user, NamedType type) {
    Op found = user.lookup(type.name());
    user.require(
        found != null && found.is(DEFINITION), "names @%s, which is no data type", type.name());
    Definition definition = definedBy(requireNonNull(found));
    user.require(
        definition.variableCount() == type.arguments().size(),
        "gives @%s %s type arguments, but it takes %s",
        type.name(),
        type.arguments().size(),
        definition.variableCount());
    return definition;
  }

  /** Returns the position of a constructor, and refuses a name that the type lacks. */
  public static int tag(Op user, NamedType type, String constructor) {
    List<String> names = resolve(user, type).constructors().stream()
        .map(Definition.Alternative::name)
        .toList();
    if (!names.contains(constructor)) {
      throw new IllegalArgumentException("@%s has no constructor %s; it has %s"
          .formatted(type.name(), constructor, String.join(", ", names)));
    }
    return names.indexOf(constructor);
  }

  /** Returns the types of a constructor's fields, with the type's arguments filled in. */
  public static List<ValueType> fields(Op user, NamedType type, int tag) {
    return substitute(resolve(user, type).constructors().get(tag).fields(), type.arguments());
  }

  private static List<ValueType> substitute(List<ValueType> types, List<ValueType> arguments) {
    return types.stream().map(type -> substitute(type, arguments)).toList();
  }

  private static ValueType substitute(ValueType type, List<ValueType> arguments) {
    if (type instanceof TypeVariable variable) {
      return arguments.get(variable.index());
    }
    if (type instanceof RankedTensorType tensor) {
      return new RankedTensorType(
          tensor.shape(), substitute(tensor.element(), arguments), tensor.encoding());
    }
    return type instanceof NamedType data
        ? new NamedType(data.name(), substitute(data.arguments(), arguments))
        : type;
  }
}
