package org.polyring;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.polyring.internal.Limits;
import org.polyring.ntt.NttPrimes;

/** Help with choosing the moduli of a scheme in x^N + 1. */
public final class Parameters {
  /** By security level, the most modulus bits at degrees 1024, 2048, and so on up to 32768. */
  private static final Map<Integer, int[]> STANDARD = Map.of(
      128, new int[] {27, 54, 109, 218, 438, 881},
      192, new int[] {19, 37, 75, 152, 305, 611},
      256, new int[] {14, 29, 58, 118, 237, 476});

  private Parameters() {}

  /**
   * Distinct primes that are 1 modulo 2N, one of each given size, as SEAL's {@code
   * CoeffModulus::Create} picks them: a size that occurs c times gets its c largest primes, in
   * ascending order.
   *
   * @param bits from 1 to 256 sizes, each of at most 63 bits
   */
  public static long[] modulusChain(int degree, int... bits) {
    requireCount("the number of sizes", bits.length);
    Map<Integer, PrimitiveIterator.OfLong> bySize = new HashMap<>();
    long[] chain = new long[bits.length];
    for (int i = 0; i < chain.length; i++) {
      chain[i] = bySize
          .computeIfAbsent(bits[i], size -> {
            int count = (int) Arrays.stream(bits).filter(b -> b == size).count();
            return Arrays.stream(NttPrimes.find(degree, size, count)).sorted().iterator();
          })
          .nextLong();
    }
    return chain;
  }

  /**
   * The largest primes of a size that are 1 modulo both 2N and t and are not excluded, in
   * descending order. BGV switches past such primes without a correction factor.
   *
   * @param degree a power of two up to 2^20
   * @param bits from 2 to 63
   * @param count from 1 to 256
   * @param t positive; 1 for no condition
   */
  public static long[] primes(int degree, int bits, int count, long t, long... excluded) {
    if (degree < 1 || degree > Limits.MAX_DEGREE || Integer.bitCount(degree) != 1) {
      throw new IllegalArgumentException(
          "degree is %d; it must be a power of two up to %d".formatted(degree, Limits.MAX_DEGREE));
    }
    if (bits < 2 || bits > 63) {
      throw new IllegalArgumentException("bits is " + bits + "; it must be from 2 to 63");
    }
    requireCount("count", count);
    if (t < 1) {
      throw new IllegalArgumentException("t is " + t + "; it must be positive, or 1 for none");
    }
    BigInteger order = BigInteger.valueOf(2L * degree);
    BigInteger plain = BigInteger.valueOf(t);
    BigInteger step = order.multiply(plain).divide(order.gcd(plain));
    long[] primes = candidates(bits, step)
        .filter(q -> Arrays.stream(excluded).noneMatch(other -> other == q))
        .filter(NttPrimes::isPrime)
        .limit(count)
        .toArray();
    if (primes.length < count) {
      throw new IllegalArgumentException(
          "count is %d, but the only usable primes of %d bits that are 1 modulo %s are %s; ask for more bits"
              .formatted(count, bits, step, Arrays.toString(primes)));
    }
    return primes;
  }

  /**
   * The most bits that the Homomorphic Encryption Standard allows in the whole modulus,
   * key-switching primes included. Its table is for a uniform ternary secret, errors of deviation
   * 3.2 and classical attacks; it does not cover sparse secrets.
   *
   * @param degree a power of two from 1024 to 32768
   * @param securityBits 128, 192 or 256
   */
  public static int maxModulusBits(int degree, int securityBits) {
    int[] row = STANDARD.get(securityBits);
    if (row == null) {
      throw new IllegalArgumentException(
          "securityBits is " + securityBits + "; the standard covers 128, 192 and 256");
    }
    if (degree < 1024 || degree > 32768 || Integer.bitCount(degree) != 1) {
      throw new IllegalArgumentException(
          "degree is " + degree + "; the standard covers the powers of two from 1024 to 32768");
    }
    return row[Integer.numberOfTrailingZeros(degree / 1024)];
  }

  /** The numbers of exactly this many bits that are 1 modulo step, descending. */
  private static LongStream candidates(int bits, BigInteger step) {
    if (step.bitLength() > bits) {
      return LongStream.empty();
    }
    long stride = step.longValueExact();
    long top = -1L >>> (Long.SIZE - bits);
    return LongStream.iterate(top - (top - 1) % stride, q -> q > top / 2, q -> q - stride);
  }

  private static void requireCount(String name, int count) {
    if (count < 1 || count > Limits.MAX_LIMBS) {
      throw new IllegalArgumentException(
          "%s is %d; it must be from 1 to %d".formatted(name, count, Limits.MAX_LIMBS));
    }
  }
}
