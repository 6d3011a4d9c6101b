package org.polyring.ir;

import java.util.List;
import org.polyring.ir.internal.dialect.polyring.Definition;
import org.polyring.ir.internal.dialect.polyring.NamedType;
import org.polyring.ir.internal.dialect.polyring.TypeVariable;
import org.polyring.ir.internal.model.ComplexType;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.MemRefType;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.registry.Dialects;
import org.polyring.ir.internal.syntax.TypeParser;

/** Translates between the API's closed set of types and the model's open one. */
final class PublicTypes {
  private PublicTypes() {}

  static List<Type> of(List<ValueType> types) {
    return types.stream().map(PublicTypes::of).toList();
  }

  static Type of(ValueType type) {
    if (type instanceof ScalarType scalar) {
      return new Type.Scalar(scalar.kind());
    } else if (type instanceof ComplexType complex) {
      return new Type.Complex(complex.part());
    } else if (type instanceof PolynomialType polynomial) {
      return new Type.Polynomial(
          polynomial.ring(), Type.Form.valueOf(polynomial.form().name()));
    } else if (type instanceof RankedTensorType tensor) {
      return new TensorType(tensor.shape(), of(tensor.element()), tensor.encoding());
    } else if (type instanceof MemRefType memref
        && memref.element() instanceof ScalarType element) {
      return new Type.MemRef(memref.shape(), new Type.Scalar(element.kind()));
    } else if (type instanceof NamedType data) {
      return new Type.Data(data.name(), of(data.arguments()));
    }
    return type instanceof TypeVariable variable
        ? new Type.Variable(variable.index())
        : new Type.Other(type.toString());
  }

  static DataType of(Definition definition) {
    return new DataType(
        definition.name(),
        definition.variableCount(),
        definition.constructors().stream()
            .map(each -> new DataType.Constructor(each.name(), of(each.fields())))
            .toList());
  }

  static List<ValueType> model(List<Type> types) {
    return types.stream().map(PublicTypes::model).toList();
  }

  /** Returns the model's type, whose constructor checks the limits. */
  static ValueType model(Type type) {
    if (type instanceof Type.Scalar scalar) {
      return new ScalarType(scalar.kind());
    } else if (type instanceof Type.Complex complex) {
      return new ComplexType(complex.part());
    } else if (type instanceof Type.Polynomial polynomial) {
      return new PolynomialType(
          polynomial.ring(), Form.valueOf(polynomial.form().name()));
    } else if (type instanceof TensorType tensor) {
      return new RankedTensorType(tensor.shape(), model(tensor.element()), tensor.encoding());
    } else if (type instanceof Type.MemRef memref) {
      return new MemRefType(memref.shape(), model(memref.element()));
    } else if (type instanceof Type.Data data) {
      return new NamedType(data.name(), model(data.arguments()));
    }
    return type instanceof Type.Variable variable
        ? new TypeVariable(variable.index())
        : TypeParser.parse(type.toString(), Dialects.ALL);
  }
}
