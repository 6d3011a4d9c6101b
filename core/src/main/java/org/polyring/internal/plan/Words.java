package org.polyring.internal.plan;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.polyring.Ring;
import org.polyring.internal.Workers;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.modular.Domain;

/** The limbs of word and RNS rings as plain words, whether or not their moduli wrap. */
public final class Words {
  private Words() {}

  /** Whether the ring stores words, rather than BigIntegers. */
  public static boolean hasWords(Ring ring) {
    return ring.limbCount() > 1 || (ring.hasModulus() && Domain.fitsWords(ring.modulus()));
  }

  /**
   * The moduli, roots and tables of a ring whose limbs are below 2^63. Plans know f only through the
   * NTT, so any other f becomes x^N + 1.
   */
  public static Basis basis(Ring ring) {
    BigInteger constant = BigInteger.valueOf(ring.hasNtt() && !ring.isNegacyclic() ? -1 : 1);
    Basis basis = Basis.of(
        Arrays.stream(ring.limbModuli()).mapToObj(BigInteger::valueOf).toList(),
        new TreeMap<>(Map.of(0, constant, ring.degree(), BigInteger.ONE)));
    return ring.hasNtt() ? basis.withRoots(ring.roots()) : basis;
  }

  /** The calling thread, with the executor of the first of these rings that has one. */
  public static Workers workers(Ring... rings) {
    return Arrays.stream(rings)
        .flatMap(ring -> ring.executor().stream())
        .findFirst()
        .map(Workers::with)
        .orElse(Workers.CALLER);
  }

  /** q - 1 as unsigned bits, for a ring whose modulus is one word. Other rings are refused. */
  public static long largestResidue(Ring ring) {
    if (!hasWords(ring) || ring.limbCount() != 1) {
      throw new IllegalArgumentException(
          "the modulus must be one word, below 2^63 or else 2^63 or 2^64, but the ring is " + ring);
    }
    return largestResidue(ring, 0);
  }

  /** A limb's modulus minus one, as unsigned bits. */
  public static long largestResidue(Ring ring, int limb) {
    return ring.limbCount() == 1
        ? ring.modulus().longValue() - 1
        : ring.limbModulus(limb).value() - 1;
  }
}
