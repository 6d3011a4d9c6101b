package org.polyring.ir.internal.scheme;

import java.math.BigInteger;
import org.polyring.ntt.NttPrimes;

/** The plaintext modulus of BGV or BFV. */
public record PlainModulus(long t) {
  /** A prime that is 1 modulo this has slots up to degree 2^16, whichever heir-opt then chooses. */
  private static final long ORDER = 1L << 17;

  private static final int MAX_VALUE_BITS = 57;

  long centered(long value) {
    long residue = Math.floorMod(value, t);
    return residue - (t & (t / 2 - residue) >> 63);
  }

  /** Says how large a value is, without giving it away, and what would hold it. */
  public String advice(BigInteger magnitude) {
    int bits = magnitude.bitLength();
    if (bits > MAX_VALUE_BITS) {
      return "values pass 2^%s, which no plaintext modulus holds; scale them down"
          .formatted(MAX_VALUE_BITS);
    }
    long prime = Math.max(ORDER, 2L << bits) + 1;
    while (!NttPrimes.isPrime(prime)) {
      prime += ORDER;
    }
    return "values reach %s bits, and t = %s holds ±%s; compile with heir-opt's plaintext-modulus=%s"
        .formatted(bits, t, t / 2, prime);
  }
}
