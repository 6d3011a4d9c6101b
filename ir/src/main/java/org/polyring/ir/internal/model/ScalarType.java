package org.polyring.ir.internal.model;

import org.polyring.CoefficientType;

/** An integer, an index, a float, a residue or an RNS value. */
public record ScalarType(CoefficientType kind) implements ValueType {
  /** What a BigInteger takes besides its digits: two object headers, fields and a reference. */
  private static final int BIG_INTEGER_OVERHEAD = 64;

  /** No word takes under 8 bytes here. */
  @Override
  public long bytes() {
    int width = Types.width(kind);
    long each = width <= Long.SIZE ? Long.BYTES : width / Byte.SIZE + BIG_INTEGER_OVERHEAD;
    return each * Math.max(1, Types.limbs(kind).size());
  }

  @Override
  public String toString() {
    return kind.toString();
  }
}
