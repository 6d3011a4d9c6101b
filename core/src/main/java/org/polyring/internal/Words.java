package org.polyring.internal;

import org.polyring.Poly;
import org.polyring.Ring;

/** The limbs of word and RNS rings as plain words, whether or not their moduli wrap. */
public final class Words {
  private Words() {}

  /** q - 1 as unsigned bits, for a ring whose modulus is one word. Other rings are refused. */
  public static long largestResidue(Ring ring) {
    if (!Internals.hasWords(ring) || ring.limbCount() != 1) {
      throw new IllegalArgumentException(
          "the modulus must be one word, below 2^63 or else 2^63 or 2^64, but the ring is " + ring);
    }
    return largestResidue(ring, 0);
  }

  /** A limb's modulus minus one, as unsigned bits. */
  public static long largestResidue(Ring ring, int limb) {
    return ring.limbCount() == 1
        ? ring.modulus().longValue() - 1
        : Internals.modulus(ring, limb).value() - 1;
  }

  /** Sets the N coefficients to these signed values. Only BigInteger rings allocate. */
  public static void store(long[] values, Poly out) {
    Ring ring = out.ring();
    if (!Internals.hasWords(ring)) {
      ring.fromLongs(values).copyTo(out);
      return;
    }
    long[][] limbs = Internals.limbs(out);
    for (int limb = 0; limb < limbs.length; limb++) {
      long largest = largestResidue(ring, limb);
      if ((largest & (largest + 1)) == 0) {
        for (int i = 0; i < values.length; i++) {
          limbs[limb][i] = values[i] & largest;
        }
      } else {
        Internals.modulus(ring, limb).reduce(values, limbs[limb]);
      }
    }
  }
}
