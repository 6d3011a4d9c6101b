package org.polyring.schemes.internal.chain;

import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.internal.Bits;

/** The modulus P of hybrid key switching, and the size of the digits that it serves. */
public final class SpecialPrimes {
  /** The kernels are quickest for primes of up to this size. */
  public static final int FAST_BITS = 50;

  /** With P this much larger than a digit, a key switch adds little more than a rounding. */
  private static final int MARGIN_BITS = 5;

  /** Smaller primes are scarce at large degrees. */
  public static final int LEAST_BITS = 27;

  private final long[] primes;
  private final int limbsPerDigit;

  /** Takes a choice that is already made. */
  SpecialPrimes(long[] primes, int limbsPerDigit) {
    this.primes = primes.clone();
    this.limbsPerDigit = limbsPerDigit;
  }

  /**
   * The quickest choice whose P is as large as a digit and fits the room. If none fits, the one with
   * the smallest P, which the caller will refuse.
   *
   * @param limbsPerDigit 0 to choose it too
   * @param margin the bits by which P must exceed a digit
   */
  static SpecialPrimes choose(int degree, long[] q, int limbsPerDigit, double room, int margin) {
    int best = Math.max(1, limbsPerDigit);
    for (int k = 2; limbsPerDigit == 0 && k <= q.length; k++) {
      if (count(q, k, margin) * leastBits(q, k, margin) <= room
          && cost(q, k, margin) < cost(q, best, margin)) {
        best = k;
      }
    }
    int count = count(q, best, margin);
    double wanted = Math.min(FAST_BITS, Math.ceil((digitBits(q, best) + MARGIN_BITS) / count));
    int bits = (int) Math.max(leastBits(q, best, margin), Math.min(wanted, room / count));
    return new SpecialPrimes(NttPrimes.find(degree, bits, count, 1, q), best);
  }

  /** The size of the largest digit, to the nearest bit. */
  private static double digitBits(long[] q, int k) {
    double bits = 0;
    for (int i = 0; i < q.length; i += k) {
      bits = Math.max(bits, Bits.ofProduct(q, i, Math.min(q.length, i + k)));
    }
    return Math.rint(bits);
  }

  private static int count(long[] q, int k, int margin) {
    return (int) Math.ceil((digitBits(q, k) + margin) / FAST_BITS);
  }

  private static int leastBits(long[] q, int k, int margin) {
    return (int) Math.max(LEAST_BITS, Math.ceil((digitBits(q, k) + margin) / count(q, k, margin)));
  }

  /** A key switch in transforms, where eight passes of products count as one. */
  private static double cost(long[] q, int k, int margin) {
    int special = count(q, k, margin);
    int width = q.length + special;
    int digits = (q.length + k - 1) / k;
    double modUp = q.length * (width - k / 2.0);
    double modDown = special * (2.0 * q.length + special);
    return (digits + 2) * width + (modUp + 2 * digits * width + modDown) / 8;
  }

  /** The primes. */
  public long[] primes() {
    return primes.clone();
  }

  /** The primes of Q in a digit. */
  public int limbsPerDigit() {
    return limbsPerDigit;
  }

  /** The size of P. */
  public double bits() {
    return Bits.ofProduct(primes);
  }
}
