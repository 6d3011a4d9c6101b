package org.polyring.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.RingAttr;
import org.polyring.ir.internal.dialect.polyring.NamedType;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.registry.Dialects;
import org.polyring.ir.internal.syntax.TypeParser;

/**
 * The type of a value in a program. Types are immutable, compare by value and print as MLIR. Later
 * versions may add kinds, so give a switch over them a default.
 */
public sealed interface Type
    permits Type.Scalar,
        Type.Complex,
        Type.Polynomial,
        Type.MemRef,
        Type.Data,
        Type.Variable,
        Type.Other,
        TensorType {
  /**
   * Reads a type as MLIR spells it, or as {@link TensorType#toExternalString} does.
   *
   * @throws org.polyring.ParseException if the text is no type, or is past a limit
   */
  static Type parse(String text) {
    return PublicTypes.of(TypeParser.parse(text, Dialects.ALL));
  }

  /** What the entries of a polynomial are. */
  enum Form {
    /** Coefficients, lowest degree first. */
    COEFF,
    /** Values at the odd powers of a root of unity, in natural order. */
    EVAL
  }

  /**
   * An integer, an index, a float, a residue or an RNS value.
   *
   * @param kind which of them
   */
  record Scalar(CoefficientType kind) implements Type {
    @Override
    public String toString() {
      return PublicTypes.model(this).toString();
    }
  }

  /**
   * A complex number.
   *
   * @param part the type of its real and imaginary parts
   */
  record Complex(CoefficientType.Real part) implements Type {
    @Override
    public String toString() {
      return PublicTypes.model(this).toString();
    }
  }

  /**
   * An element of a ring.
   *
   * @param ring the ring
   * @param form what the entries are
   */
  record Polynomial(RingAttr ring, Form form) implements Type {
    /** Checks that a value would take at most 1 GiB. */
    public Polynomial {
      Types.checkBytes("polynomial", PolynomialType.bytes(ring));
    }

    @Override
    public String toString() {
      return PublicTypes.model(this).toString();
    }
  }

  /**
   * Mutable memory, which a program uses to print.
   *
   * @param shape the extent of each axis, with -1 for an unknown one; null if the rank is unknown
   * @param element the type of each entry
   */
  record MemRef(@Nullable List<Integer> shape, Scalar element) implements Type {
    /** Copies the shape. */
    public MemRef {
      shape = shape == null ? null : List.copyOf(shape);
    }

    @Override
    public String toString() {
      return PublicTypes.model(this).toString();
    }
  }

  /**
   * A named data type, applied to its type arguments.
   *
   * @param name the name of its {@link DataType}
   * @param arguments one type for each variable of that definition
   */
  record Data(String name, List<Type> arguments) implements Type {
    /** Copies the arguments, and checks that they name at most 200 types in all. */
    public Data {
      arguments = List.copyOf(arguments);
      NamedType.checkArguments(PublicTypes.model(arguments));
    }

    @Override
    public String toString() {
      return PublicTypes.model(this).toString();
    }
  }

  /**
   * A type variable, inside a {@link DataType}.
   *
   * @param index its position among the definition's variables, from 0
   */
  record Variable(int index) implements Type {
    @Override
    public String toString() {
      return PublicTypes.model(this).toString();
    }
  }

  /**
   * A type that has no kind of its own here, such as a ciphertext of the {@code lwe} dialect.
   *
   * @param text its spelling in MLIR, without aliases
   */
  record Other(String text) implements Type {
    @Override
    public String toString() {
      return text;
    }
  }
}
