package org.polyring;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.PrimitiveIterator;
import org.polyring.internal.Limits;
import org.polyring.ntt.NttPrimes;

/** Help with choosing the moduli of a scheme in x^N + 1. {@link NttPrimes} finds single sizes. */
public final class Parameters {
  /** By security level, the most modulus bits at degrees 1024, 2048, and so on. */
  private static final Map<Integer, int[]> STANDARD_2018 = Map.of(
      128, new int[] {27, 54, 109, 218, 438, 881},
      192, new int[] {19, 37, 75, 152, 305, 611},
      256, new int[] {14, 29, 58, 118, 237, 476});

  /** The same from Table 5.2 of the guidelines, with 0 where they allow no modulus. */
  private static final Map<Integer, int[]> GUIDELINES_2024 = Map.of(
      128, new int[] {26, 53, 106, 214, 430, 868, 1747, 3523},
      192, new int[] {0, 36, 73, 147, 297, 597, 1199, 2411},
      256, new int[] {0, 27, 56, 114, 230, 462, 929, 1866});

  private Parameters() {}

  /**
   * Distinct primes that are 1 modulo 2N, one of each given size, as SEAL's {@code
   * CoeffModulus::Create} picks them: a size that occurs c times gets its c largest primes, in
   * ascending order.
   *
   * @param degree a power of two up to 2^20
   * @param bits from 1 to 256 sizes, each of at most 63 bits
   */
  public static long[] modulusChain(int degree, int... bits) {
    if (bits.length < 1 || bits.length > Limits.MAX_LIMBS) {
      throw new IllegalArgumentException("the number of sizes is %d; it must be from 1 to %d"
          .formatted(bits.length, Limits.MAX_LIMBS));
    }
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
   * The most bits that the whole modulus may have, key-switching primes included. Today that is the
   * figure of {@link #maxModulusBits2024}; it follows the newest guidelines.
   *
   * @param degree a power of two from 1024 to 131072
   * @param securityBits 128, 192 or 256
   */
  public static int maxModulusBits(int degree, int securityBits) {
    return maxModulusBits2024(degree, securityBits);
  }

  /**
   * The limit of Bossuat et al., "Security Guidelines for Implementing Homomorphic Encryption"
   * (2024), for a uniform ternary secret, errors of deviation 3.2 and classical attacks. It is 0
   * where they allow no modulus.
   *
   * @param degree a power of two from 1024 to 131072
   * @param securityBits 128, 192 or 256
   */
  public static int maxModulusBits2024(int degree, int securityBits) {
    return lookUp(GUIDELINES_2024, degree, securityBits);
  }

  /**
   * The limit of the 2018 Homomorphic Encryption Standard, which SEAL's default moduli fill. Newer
   * attacks have lowered it, so use it only to accept parameters that were chosen by it.
   *
   * @param degree a power of two from 1024 to 32768
   * @param securityBits 128, 192 or 256
   */
  public static int maxModulusBits2018(int degree, int securityBits) {
    return lookUp(STANDARD_2018, degree, securityBits);
  }

  private static int lookUp(Map<Integer, int[]> table, int degree, int securityBits) {
    int[] row = table.get(securityBits);
    if (row == null) {
      throw new IllegalArgumentException(
          "securityBits is " + securityBits + "; the table covers 128, 192 and 256");
    }
    int largest = 512 << row.length;
    if (degree < 1024 || degree > largest || Integer.bitCount(degree) != 1) {
      throw new IllegalArgumentException(
          "degree is " + degree + "; the table covers the powers of two from 1024 to " + largest);
    }
    return row[Integer.numberOfTrailingZeros(degree / 1024)];
  }
}
