package org.polyring.gpu.internal.kernel;

import java.math.BigInteger;
import org.polyring.ntt.Modulus;

/** A limb's modulus q, below 2^61, and its root of order 2N; and the constants that kernels need. */
public record Prime(long q, long root) {
  /** Leaves room for eight products in a Montgomery reduction. */
  public static final int MAX_BITS = 61;

  /** 1/x modulo 2^64, by Newton's iteration: x is right in 3 bits, and each step doubles that. */
  static long wordInverse(long odd) {
    long inverse = odd;
    for (int bits = 3; bits < Long.SIZE; bits *= 2) {
      inverse *= 2 - odd * inverse;
    }
    return inverse;
  }

  long wordInverse() {
    return wordInverse(q);
  }

  /** 2^64 modulo q. */
  long radix() {
    return Long.remainderUnsigned(-q, q);
  }

  long residue(BigInteger x) {
    return x.mod(BigInteger.valueOf(q)).longValue();
  }

  /** Each residue w, followed by Shoup's quotient floor(w·2^64/q). */
  long[] withQuotients(long... residues) {
    Modulus modulus = Modulus.of(q);
    long radix = radix(), inverse = wordInverse();
    long[] pairs = new long[2 * residues.length];
    for (int i = 0; i < residues.length; i++) {
      pairs[2 * i] = residues[i];
      // w·2^64 less its remainder is a multiple of q, so the low words give the quotient.
      pairs[2 * i + 1] = -modulus.multiply(residues[i], radix) * inverse;
    }
    return pairs;
  }
}
