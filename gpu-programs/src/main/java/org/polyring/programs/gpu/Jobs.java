package org.polyring.programs.gpu;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheParameters;

/** The parameters and inputs of the jobs that are checked and timed. Below the full degree they are insecure. */
final class Jobs {
  static final int FULL_DEGREE = 65536;

  private static final int LIMBS = 24, SPECIAL_LIMBS = 6;

  private Jobs() {}

  /** 24 + 6 limbs, all below 2^50. */
  static Ckks deep(int degree) {
    long[] large = NttPrimes.find(degree, 50, 1 + SPECIAL_LIMBS);
    LongStream primes = LongStream.concat(
        LongStream.of(large[0]), LongStream.of(NttPrimes.find(degree, 40, LIMBS - 1)));
    return Ckks.of(builder(degree)
        .primes(primes.toArray())
        .specialPrimes(Arrays.copyOfRange(large, 1, large.length))
        .limbsPerDigit(SPECIAL_LIMBS)
        .build());
  }

  /** The bootstrap of {@code bench}: all slots, and nine levels left. */
  static Ckks bootstrapping(int degree) {
    return Ckks.of(builder(degree).depth(9).bootstrapping().build());
  }

  private static CkksParameters.Builder builder(int degree) {
    CkksParameters.Builder builder =
        CkksParameters.builder().scaleBits(40).inputRange(-1, 1).guardPrime(false);
    return degree < FULL_DEGREE ? builder.insecureDegree(degree) : builder.degree(degree);
  }

  static double[] values(Ckks ckks) {
    return new SplittableRandom(1).doubles(ckks.parameters().slotCount(), -1, 1).toArray();
  }

  /** Complex values with no level left. */
  static CkksCiphertext exhausted(Ckks ckks, SecretKey secret) {
    int level = ckks.parameters().lowestLevel();
    Plaintext slots = ckks.encode(values(ckks), values(ckks));
    return ckks.encrypt(slots, level, ckks.parameters().scale(level), secret);
  }

  /** A published set, or the same with a short, insecure LWE key. */
  static Tfhe tfhe(TfheParameters set, boolean shortened) {
    return Tfhe.of(shortened ? set.withInsecureSizes(16, set.degree()) : set);
  }
}
