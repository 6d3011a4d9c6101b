package org.polyring.internal.limb;

/** Polynomials with signed coefficients, none of which is larger in size than the bound. */
public final class BoundedRows {
  final long[][] rows;
  final long bound;

  /** A view of the rows. */
  public BoundedRows(long[][] rows, long bound) {
    this.rows = rows;
    this.bound = bound;
  }
}
