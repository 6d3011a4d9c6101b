package org.polyring.ir;

import java.util.List;
import org.polyring.ir.internal.dialect.polyring.Definition;

/**
 * The definition of a named data type. Its variables are numbered, not named, so definitions that
 * differ only in the names of their variables are equal and hash alike. Immutable.
 *
 * @param name the name, without its at sign
 * @param variableCount how many type arguments it takes
 * @param constructors the alternatives; the position of each is its tag
 */
public record DataType(String name, int variableCount, List<Constructor> constructors) {
  /** Copies the constructors, and checks that there are some and that their names differ. */
  public DataType {
    constructors = List.copyOf(constructors);
    Definition.checkNames(name, constructors.stream().map(Constructor::name).toList());
  }

  /**
   * One alternative of a data type.
   *
   * @param name its name
   * @param fields the types of its fields, which may use {@link Type.Variable}
   */
  public record Constructor(String name, List<Type> fields) {
    /** Copies the fields. */
    public Constructor {
      fields = List.copyOf(fields);
    }
  }
}
