package org.polyring.ir.internal.data;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.polyring.ir.DataType;
import org.polyring.ir.TensorType;
import org.polyring.ir.Type;
import org.polyring.ir.internal.syntax.Op;

/** Resolves the uses of named data types against their definitions. */
public final class DataTypes {
  public static final String DEFINITION = "polyring.data";

  private DataTypes() {}

  /** Returns what a {@code polyring.data} op defines. */
  public static DataType definedBy(Op op) {
    return op.attribute("definition", DataType.class, "given in the op's own syntax");
  }

  /** Returns the definition that a type names, as seen from an op. */
  public static DataType resolve(Op user, Type.Data type) {
    Op found = user.lookup(type.name());
    user.require(
        found != null && found.is(DEFINITION), "names @%s, which is no data type", type.name());
    DataType definition = definedBy(requireNonNull(found));
    user.require(
        definition.variableCount() == type.arguments().size(),
        "gives @%s %s type arguments, but it takes %s",
        type.name(),
        type.arguments().size(),
        definition.variableCount());
    return definition;
  }

  /** Checks every data type within a type. */
  public static void check(Op user, Type type) {
    if (type instanceof Type.Data data) {
      resolve(user, data);
      data.arguments().forEach(argument -> check(user, argument));
    }
  }

  /** Returns the position of a constructor, and refuses a name that the type lacks. */
  public static int tag(Op user, Type.Data type, String constructor) {
    List<String> names = resolve(user, type).constructors().stream()
        .map(DataType.Constructor::name)
        .toList();
    if (!names.contains(constructor)) {
      throw new IllegalArgumentException("@%s has no constructor %s; it has %s"
          .formatted(type.name(), constructor, String.join(", ", names)));
    }
    return names.indexOf(constructor);
  }

  /** Returns the types of a constructor's fields, with the type's arguments filled in. */
  public static List<Type> fields(Op user, Type.Data type, int tag) {
    return substitute(resolve(user, type).constructors().get(tag).fields(), type.arguments());
  }

  private static List<Type> substitute(List<Type> types, List<Type> arguments) {
    return types.stream().map(type -> substitute(type, arguments)).toList();
  }

  private static Type substitute(Type type, List<Type> arguments) {
    if (type instanceof Type.Variable variable) {
      return arguments.get(variable.index());
    }
    if (type instanceof TensorType tensor) {
      return new TensorType(
          tensor.shape(), substitute(tensor.element(), arguments), tensor.encoding());
    }
    return type instanceof Type.Data data
        ? new Type.Data(data.name(), substitute(data.arguments(), arguments))
        : type;
  }
}
