package org.polyring.ir.internal.client;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyring.ir.internal.dialect.lwe.SchemeParameters;
import org.polyring.ntt.NttPrimes;

/**
 * How a BGV or BFV program gets the room that its noise needs, in the order of trial.
 *
 * <p>HEIR's {@code noise-model=bgv-noise-mp24} chooses primes under which a program mostly
 * decrypts, but not always. For two squarings at N = 8192 its formulas give 26, 28 and 28 bits.
 * Under 5,000 fresh keys, the median result then has 1.1 bits of budget left, and two have none.
 */
public enum Margin {
  /** The module's primes. */
  FULL(0, false),

  /** The module's primes, and a greater chance of failure. */
  TIGHT(0, true),

  /** Larger primes with the same residues modulo t, under which the scales of BGV stay HEIR's. */
  WIDE(8, false),

  /** Primes that are only just larger, for a degree that has little room. */
  WIDE_AND_TIGHT(6, true);

  /** Keys and ciphertexts under this chance of failure also serve the default one, and back. */
  static final double TIGHT_FAILURE_PROBABILITY = 0x1p-40;

  private static final int MAX_PRIME_BITS = 60;

  final boolean isTight;
  private final int extraBits;

  Margin(int extraBits, boolean isTight) {
    this.extraBits = extraBits;
    this.isTight = isTight;
  }

  boolean keepsPrimes() {
    return extraBits == 0;
  }

  /** Returns the primes to run with, in place of a module's. One that cannot grow stays. */
  long[] primes(SchemeParameters given) {
    var primes = new ArrayList<>(given.q());
    BigInteger stride =
        BigInteger.valueOf(isTight ? 1 : given.plain()).shiftLeft((int) given.logN() + 1);
    for (int i = 0; i < primes.size() && !keepsPrimes(); i++) {
      BigInteger q = BigInteger.valueOf(primes.get(i));
      BigInteger least = q.shiftLeft(extraBits);
      Optional<Long> wider = Stream.iterate(
              least.add(q.subtract(least).mod(stride)),
              candidate -> candidate.bitLength() <= MAX_PRIME_BITS,
              stride::add)
          .map(BigInteger::longValue)
          .filter(candidate -> NttPrimes.isPrime(candidate) && !primes.contains(candidate))
          .findFirst();
      primes.set(i, wider.orElse(primes.get(i)));
    }
    return primes.stream().mapToLong(prime -> prime).toArray();
  }
}
