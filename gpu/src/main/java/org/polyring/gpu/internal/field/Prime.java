package org.polyring.gpu.internal.field;

import java.math.BigInteger;

/** A limb's modulus q, below 2^61, and its root of order 2N. */
public record Prime(long q, long root) {
  /** Leaves a word room for 8q. */
  public static final int MAX_BITS = 61;

  /** 1/x modulo 2^64, by Newton's iteration: x is right in 3 bits, and each step doubles that. */
  public static long wordInverse(long odd) {
    long inverse = odd;
    for (int bits = 3; bits < Long.SIZE; bits *= 2) {
      inverse *= 2 - odd * inverse;
    }
    return inverse;
  }

  public BigInteger modulus() {
    return BigInteger.valueOf(q);
  }

  public long residue(BigInteger x) {
    return x.mod(modulus()).longValue();
  }
}
