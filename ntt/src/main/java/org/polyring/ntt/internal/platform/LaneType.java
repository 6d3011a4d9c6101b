package org.polyring.ntt.internal.platform;

/** What the lanes of a vector hold while they compute modulo q. */
public enum LaneType {
  DOUBLE(50),
  LONG(61);

  /** The widest modulus, as the bit length of q - 1. */
  public final int maxBits;

  LaneType(int maxBits) {
    this.maxBits = maxBits;
  }
}
