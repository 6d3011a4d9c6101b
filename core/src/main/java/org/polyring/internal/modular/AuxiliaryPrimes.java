package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.polyring.internal.Limits;
import org.polyring.ntt.NttPrimes;
import org.polyring.ntt.internal.platform.Backend;

/**
 * The one list of primes over which integer products are taken: the largest that double lanes
 * handle and that suit every size. A product uses as many from the front as its bound needs.
 */
public final class AuxiliaryPrimes {
  private static final int BITS = 50;
  private static volatile long[] known = {};

  private AuxiliaryPrimes() {}

  static long[] first(int count) {
    long[] primes = known;
    if (primes.length < count) {
      primes = NttPrimes.find(Limits.MAX_DEGREE, BITS, Math.max(count, 2 * primes.length));
      known = primes;
    }
    return Arrays.copyOf(primes, count);
  }

  /** The fewest primes whose product tells apart all integers up to this size, of either sign. */
  static int countFor(BigInteger size) {
    return Math.max(1, above(size.shiftLeft(1), BigInteger.ONE).length);
  }

  /** The fewest primes whose product exceeds a bound and is coprime to a modulus. */
  public static long[] above(BigInteger bound, BigInteger modulus) {
    LongStream.Builder chosen = LongStream.builder();
    BigInteger product = BigInteger.ONE;
    // Each prime exceeds 2^49, which limits how many are needed and how many divide the modulus.
    for (long prime : first((bound.bitLength() + modulus.bitLength()) / (BITS - 1) + 1)) {
      if (product.compareTo(bound) <= 0 && Divisor.isUnit(modulus, BigInteger.valueOf(prime))) {
        chosen.add(prime);
        product = product.multiply(BigInteger.valueOf(prime));
      }
    }
    return chosen.build().toArray();
  }

  static String kernels(int size) {
    return Backend.describe(first(1)[0], size, true);
  }

  static String describe(int count) {
    return "NTTs over " + count + " auxiliary prime" + (count == 1 ? "" : "s") + ", then CRT";
  }
}
