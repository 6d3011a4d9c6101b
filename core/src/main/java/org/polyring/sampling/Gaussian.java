package org.polyring.sampling;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.polyring.Poly;
import org.polyring.ntt.internal.Scratch;

/**
 * The discrete Gaussian. A narrow one is read from a table, all of which is scanned. A wide one is
 * 4z + y, where y has sigma 8 and z is a narrower Gaussian, drawn in the same way.
 *
 * <p>Summing over z gives 4z + y the Gaussian weight of variance 16 sigma_z^2 + 64, times a theta
 * series of width s = 8 sigma_z / sigma. That series is constant to within 2 exp(-2 pi^2 s^2).
 * Splitting only above sigma = 16 keeps s^2 above 3, and so the ripple below 2^-84.
 */
final class Gaussian extends Distribution {
  private static final double WIDEST_TABLE = 16;
  private static final double STEP_SIGMA = 8;
  private static final int STEP_BITS = 2;
  private static final long[] STEP_TAILS = tails(STEP_SIGMA);

  /** Tables end below 2^8, so this many steps stay below 2^61. They reach sigma = 2^56. */
  private static final int STEPS_PER_WORD = 26;

  private final long[] topTails;
  private final int steps;

  Gaussian(double sigma) {
    super("gaussian(" + sigma + ")");
    int count = 0;
    double rest = sigma;
    for (; rest > WIDEST_TABLE; count++) {
      double share = STEP_SIGMA / rest;
      rest *= Math.sqrt(1 - share * share) / (1 << STEP_BITS);
    }
    steps = count;
    topTails = tails(rest);
  }

  /** Entry i is 2^63 times the probability that |x| exceeds i. StrictMath makes seeds portable. */
  private static long[] tails(double sigma) {
    double[] beyond = new double[(int) (10 * sigma) + 2];
    for (int i = beyond.length - 1; i > 0; i--) {
      double z = i / sigma;
      beyond[i - 1] = beyond[i] + 2 * StrictMath.exp(-z * z / 2);
    }
    double total = 1 + beyond[0];
    return Arrays.stream(beyond)
        .mapToLong(weight -> Math.round(weight / total * 0x1p63))
        .filter(tail -> tail > 0)
        .toArray();
  }

  @Override
  void fill(RandomGenerator random, long[] out) {
    if (steps > STEPS_PER_WORD) {
      throw new IllegalArgumentException(
          this + " overflows a long; keep sigma within 2^56, or draw a polynomial");
    }
    draw(random, topTails, steps, out);
  }

  /** Horner's rule in the ring, a word of steps at a time. */
  @Override
  void fill(RandomGenerator random, Poly out) {
    if (steps <= STEPS_PER_WORD) {
      super.fill(random, out);
      return;
    }
    long[] values = new long[out.ring().degree()];
    Poly low = out.ring().zero();
    draw(random, topTails, steps % STEPS_PER_WORD, values);
    out.setLongs(values);
    for (int word = 0; word < steps / STEPS_PER_WORD; word++) {
      draw(random, STEP_TAILS, STEPS_PER_WORD - 1, values);
      low.setLongs(values);
      out.multiply(1L << (STEP_BITS * STEPS_PER_WORD), out).add(low, out);
    }
    Arrays.fill(values, 0);
    low.wipe();
  }

  private static void draw(RandomGenerator random, long[] topTails, int steps, long[] out) {
    Arrays.fill(out, 0);
    try (Scratch scratch = Scratch.open()) {
      long[] words = scratch.row(out.length);
      long[] magnitudes = scratch.row(out.length);
      for (int step = 0; step <= steps; step++) {
        for (int i = 0; i < words.length; i++) {
          words[i] = random.nextLong();
        }
        countTails(step == 0 ? topTails : STEP_TAILS, words, magnitudes);
        for (int i = 0; i < out.length; i++) {
          long sign = -(words[i] & 1);
          out[i] = (out[i] << STEP_BITS) + ((magnitudes[i] ^ sign) - sign);
        }
      }
      Arrays.fill(words, 0);
      Arrays.fill(magnitudes, 0);
    }
  }

  /** Counts the tails above each word's top 63 bits. The inner loop is one that C2 vectorises. */
  private static void countTails(long[] tails, long[] words, long[] counts) {
    Arrays.fill(counts, 0);
    for (long tail : tails) {
      for (int i = 0; i < counts.length; i++) {
        counts[i] += ((words[i] >>> 1) - tail) >>> 63;
      }
    }
  }
}
