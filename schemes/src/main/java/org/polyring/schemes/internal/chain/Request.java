package org.polyring.schemes.internal.chain;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.Range;

/**
 * What a caller has asked of any scheme's builder. Zero, or no entries, leaves a choice to the
 * search, and so does a negative depth.
 *
 * @param formerSettings the calls that would undo the defaults which release 0.1.0 did not have
 * @param followsSeal see {@link Chain#followsSeal}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never written.
public record Request(
    int degree,
    int slots,
    int depth,
    long[] primes,
    long[] specialPrimes,
    int limbsPerDigit,
    @Nullable Range inputRange,
    Security security,
    @Nullable Executor executor,
    String formerSettings,
    boolean followsSeal) {
  public static final int MAX_PRIMES = 128;
  public static final int MIN_SECURE_DEGREE = 1024;
  public static final int MAX_DEGREE = 1 << 17;

  public boolean hasPrimes() {
    return primes.length > 0;
  }

  /** The depth to choose primes for. */
  public int plannedDepth() {
    return depth < 0 ? 1 : depth;
  }

  /** The depth of the parameters, given the most that their primes allow. */
  public int depthWithin(int most) {
    int wanted = depth < 0 && hasPrimes() ? most : plannedDepth();
    if (wanted > most) {
      throw new IllegalArgumentException(
          "depth is %d, but these primes allow %d; add primes".formatted(wanted, most));
    }
    return wanted;
  }
}
