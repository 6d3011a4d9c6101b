package org.polyring.ir.internal.model;

import java.util.List;

/** A tensor or a memref: many values of one type. */
public interface ShapedType extends ValueType {
  ValueType element();

  @Override
  default boolean fitsInTensor() {
    return false;
  }

  @Override
  default boolean isEncrypted() {
    return element().isEncrypted();
  }

  @Override
  default List<ValueType> parts() {
    return List.of(element());
  }
}
