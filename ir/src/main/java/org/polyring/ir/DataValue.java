package org.polyring.ir;

import java.util.List;

/**
 * A value of a named data type, on its way into or out of a {@link CompiledFunction}.
 *
 * @param type the name of its {@link DataType}
 * @param constructor the name of one of that type's constructors
 * @param fields the constructor's values, in the classes that {@link CompiledFunction#call} lists
 */
public record DataValue(String type, String constructor, List<Object> fields) {
  /** Copies the list of fields. */
  public DataValue {
    fields = List.copyOf(fields);
  }

  /** Returns the value with the given fields. */
  public static DataValue of(String type, String constructor, Object... fields) {
    return new DataValue(type, constructor, List.of(fields));
  }

  /** Names the type and the constructor. The fields may be secret, so they are not shown. */
  @Override
  public String toString() {
    return type + "." + constructor;
  }
}
