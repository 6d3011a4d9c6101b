package org.polyring.ir.internal.model;

import org.polyring.RingAttr;

/** An element of a ring. It belongs to the model, since lowering chooses forms and buffers for it. */
public record PolynomialType(RingAttr ring, Form form) implements ValueType {
  public PolynomialType {
    Types.checkBytes("polynomial", bytes(ring));
  }

  public static long bytes(RingAttr ring) {
    return new ScalarType(ring.coefficientType()).bytes() * Math.max(1, Types.degree(ring));
  }

  @Override
  public long bytes() {
    return bytes(ring);
  }

  @Override
  public String toString() {
    return "!polynomial.polynomial<ring = " + ring + (form == Form.EVAL ? ", form = eval>" : ">");
  }
}
