package org.polyring.ir.internal.model;

/** Who may see a value, as a function's signature declares it. */
public enum Visibility {
  /** {@code !pphlo.unst}, or a bare type: whatever flows in decides. */
  UNSET,
  /** {@code !pphlo.pub}. */
  PUBLIC,
  /** {@code !pphlo.sec}. */
  SECRET;

  /** Returns the visibility of a value with two parts: secret if either is. */
  public Visibility join(Visibility other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
