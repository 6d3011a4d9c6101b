package org.polyring.ir.internal.scheme;

import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.integer.IntegerMatrix;

/** A matrix that a {@link Backend} has prepared for its own scheme. */
public sealed interface Matrix {
  /** For CKKS. */
  record OfReals(CkksMatrix reals) implements Matrix {
    @Override
    public KeyRequest keys() {
      return reals.keyRequest();
    }
  }

  /** For BGV and BFV. */
  record OfIntegers(IntegerMatrix integers) implements Matrix {
    @Override
    public KeyRequest keys() {
      return integers.keyRequest();
    }
  }

  /** Returns the rotation keys that a product needs. */
  KeyRequest keys();

  default CkksMatrix reals() {
    throw new IllegalArgumentException("the matrix is not for CKKS");
  }

  default IntegerMatrix integers() {
    throw new IllegalArgumentException("the matrix is not for BGV or BFV");
  }
}
