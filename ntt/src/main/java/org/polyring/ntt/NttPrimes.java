package org.polyring.ntt;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.polyring.ntt.internal.Reducer;

/** Primes that suit a transform, and their roots of unity. The time depends on the arguments. */
public final class NttPrimes {
  /** As Miller-Rabin bases, the first twelve primes decide every number below 2^64. */
  private static final long[] SMALL_PRIMES = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

  private static final int MAX_COUNT = 1 << 16;
  private static final int MAX_LISTED = 8;

  private NttPrimes() {}

  /**
   * The largest primes of exactly this many bits that are 1 modulo 2·degree, largest first. Primes
   * of up to 50 bits get the fastest kernels.
   *
   * @param degree a power of two up to 2^20
   * @param bits from 2 to 63
   * @param count from 0 to 65,536
   * @throws IllegalArgumentException if there are fewer such primes
   */
  public static long[] find(int degree, int bits, int count) {
    return find(degree, bits, count, 1);
  }

  /**
   * As {@link #find(int, int, int)}, for primes that are also 1 modulo t and are not excluded. BGV
   * switches past such primes without a correction factor.
   *
   * @param t positive; 1 for no condition
   */
  public static long[] find(int degree, int bits, int count, long t, long... excluded) {
    Checks.degree(degree);
    if (bits < 2 || bits > 63) {
      throw new IllegalArgumentException("bits is " + bits + ", but must be from 2 to 63");
    }
    if (count < 0 || count > MAX_COUNT) {
      throw new IllegalArgumentException(
          "count is " + count + ", but must be from 0 to " + MAX_COUNT);
    }
    if (t < 1) {
      throw new IllegalArgumentException("t is " + t + ", but must be positive; 1 is no condition");
    }
    // The least common multiple of t and 2·degree, which is a power of two.
    BigInteger step = BigInteger.valueOf(t)
        .multiply(BigInteger.valueOf(Math.max(1, 2L * degree / Long.lowestOneBit(t))));
    long[] primes = candidates(bits, step)
        .filter(NttPrimes::isPrime)
        .filter(q -> Arrays.stream(excluded).noneMatch(other -> other == q))
        .limit(count)
        .toArray();
    if (primes.length < count) {
      throw new IllegalArgumentException(
          "asked for " + count + " of the " + bits + "-bit primes that are 1 mod " + step
              + (excluded.length == 0 ? "" : " and not excluded")
              + ", but " + describe(primes) + "; use more bits or a smaller degree");
    }
    return primes;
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

  private static String describe(long[] primes) {
    if (primes.length == 0) {
      return "there are none";
    }
    if (primes.length > MAX_LISTED) {
      return "there are only " + primes.length;
    }
    String[] names = Arrays.stream(primes).sorted().mapToObj(Long::toString).toArray(String[]::new);
    return "only " + String.join(" and ", names) + (names.length == 1 ? " exists" : " exist");
  }

  /** Whether n is prime. The answer is certain. */
  public static boolean isPrime(long n) {
    for (long p : SMALL_PRIMES) {
      if (n <= p || n % p == 0) {
        return n == p;
      }
    }
    Reducer m = new Reducer(n);
    int twos = Long.numberOfTrailingZeros(n - 1);
    for (long base : SMALL_PRIMES) {
      long x = m.power(base, (n - 1) >> twos);
      boolean passes = x == 1;
      for (int i = 0; i < twos && !passes; i++, x = m.multiply(x, x)) {
        passes = x == n - 1;
      }
      if (!passes) {
        return false;
      }
    }
    return true;
  }

  /**
   * The smallest root of unity of exactly this order modulo a prime, which is the one that SEAL and
   * HEXL pick. Takes time linear in the order.
   *
   * @param order a power of two up to 2^22 that divides q - 1
   */
  public static long smallestRoot(int order, long q) {
    checkOrder(order, q);
    Reducer m = new Reducer(q);
    long root = 1;
    for (long base = 2; !isPrimitive(m, root, order); base++) {
      root = m.power(base, (q - 1) / order);
    }
    // The others are its odd powers, half of them the negatives of the other half.
    long square = m.multiply(root, root);
    long smallest = root;
    for (int i = 0; i < order / 4; i++, root = m.multiply(root, square)) {
      smallest = Math.min(smallest, Math.min(root, q - root));
    }
    return smallest;
  }

  /**
   * Whether root is a residue of exactly this order modulo a prime, and so may replace the smallest.
   *
   * @param order as for {@link #smallestRoot}
   */
  public static boolean isRoot(int order, long q, long root) {
    checkOrder(order, q);
    return 0 < root && root < q && isPrimitive(new Reducer(q), root, order);
  }

  private static void checkOrder(int order, long q) {
    if (order < 1 || order > 4 * Checks.MAX_DEGREE || Integer.bitCount(order) != 1) {
      throw new IllegalArgumentException("order " + order + " must be a power of two up to 2^22");
    }
    Checks.hasRoots(q, order);
  }

  private static boolean isPrimitive(Reducer m, long root, int order) {
    return order == 1 ? root == 1 : m.power(root, order / 2) == m.q - 1;
  }
}
