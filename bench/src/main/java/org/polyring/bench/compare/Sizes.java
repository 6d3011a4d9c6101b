package org.polyring.bench.compare;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.polyring.Parameters;
import org.polyring.bench.Inputs;
import org.polyring.ntt.NttPrimes;

/**
 * The degrees and moduli of the rows. A key-switching digit has as many limbs as there are special
 * primes. The chains keep below 2^50, where Polyring is fastest; Lattigo takes the same time per limb with
 * primes of 60 bits.
 */
final class Sizes {
  static final long PLAINTEXT_MODULUS = 786433;

  private static final long OPERAND_BOUND = 1L << 52;
  private static final int BOOTSTRAP_DEGREE = 65536;

  /** Insecure. */
  private static final int SMOKE_BOOTSTRAP_DEGREE = 2048;

  private Sizes() {}

  /** One prime of this size, at N = 2^10, 2^12, 2^14 and 2^16. */
  static Size[] degrees(String operation, int bits) {
    return IntStream.of(1024, 4096, 16384, 65536)
        .mapToObj(degree -> onePrime(operation, degree, bits))
        .toArray(Size[]::new);
  }

  static Size onePrime(String operation, int degree, int bits) {
    return Size.of(operation, degree, Inputs.prime(degree, bits));
  }

  /** Primes of 49 bits. */
  static Size limbs(String operation, int degree, int limbs, int special) {
    return Size.of(operation, degree, NttPrimes.find(degree, 49, limbs + special))
        .withSpecial(special);
  }

  /** CKKS on 24 + 6 limbs at N = 65536. */
  static Size deepChain(String operation) {
    return limbs(operation, 65536, 24, 6).approximate();
  }

  /** The bit sizes are SEAL's defaults for 128-bit security. A plaintext modulus comes first. */
  static Size[] sealChains(String operation, long... first) {
    return new Size[] {
      sealChain(operation, 8192, first, 43, 43, 44, 44, 44),
      sealChain(operation, 16384, first, 48, 48, 48, 49, 49, 49, 49, 49, 49)
    };
  }

  /** As many primes as SEAL's defaults have, within the 214 and 430 bits that our builders allow. */
  static Size[] integerChains(String operation) {
    long[] first = {PLAINTEXT_MODULUS};
    return new Size[] {
      sealChain(operation, 8192, first, 42, 43, 43, 43, 43),
      sealChain(operation, 16384, first, 47, 47, 48, 48, 48, 48, 48, 48, 48)
    };
  }

  private static Size sealChain(String operation, int degree, long[] first, int... bits) {
    LongStream primes = LongStream.of(Parameters.modulusChain(degree, bits));
    return Size.of(
            operation, degree, LongStream.concat(LongStream.of(first), primes).toArray())
        .withSpecial(1);
  }

  /** The small CKKS chain, and one of 23 levels and 6 special primes, or 1263 bits, at N = 65536. */
  static Size[] ckksChains(String operation) {
    return new Size[] {smallCkksChain(operation), ckksChain(operation, 65536, 23, 6)};
  }

  /** 7 levels and 2 special primes, or 427 bits, at N = 16384. */
  static Size smallCkksChain(String operation) {
    return ckksChain(operation, 16384, 7, 2);
  }

  /** A prime of 40 bits for each level, between a first prime and special primes of 49 bits. */
  private static Size ckksChain(String operation, int degree, int depth, int special) {
    int[] bits = IntStream.rangeClosed(0, depth + special)
        .map(limb -> limb == 0 || limb > depth ? 49 : 40)
        .toArray();
    return Size.of(operation, degree, Parameters.modulusChain(degree, bits))
        .withSpecial(special)
        .approximate();
  }

  /** CKKS where each side chooses its own primes. The one modulus only bounds the operands. */
  static Size ownPrimes(String operation, int degree) {
    return Size.of(operation, degree, OPERAND_BOUND).approximate();
  }

  /** The same at the degree of a bootstrap. */
  static Size bootstrappable(String operation, Effort effort) {
    return ownPrimes(operation, effort.isSmoke() ? SMOKE_BOOTSTRAP_DEGREE : BOOTSTRAP_DEGREE);
  }
}
