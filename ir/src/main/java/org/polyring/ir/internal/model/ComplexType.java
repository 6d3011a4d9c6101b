package org.polyring.ir.internal.model;

import org.polyring.CoefficientType.Real;

/** A complex number. */
public record ComplexType(Real part) implements ValueType {
  @Override
  public long bytes() {
    return 2 * Double.BYTES;
  }

  @Override
  public String toString() {
    return "complex<" + part + ">";
  }
}
