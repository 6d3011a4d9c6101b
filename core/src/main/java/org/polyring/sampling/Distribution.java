package org.polyring.sampling;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.polyring.Poly;
import org.polyring.ntt.internal.Scratch;

/**
 * A distribution of integer vectors, for secrets and errors. A {@link Sampler} draws from it.
 *
 * <p>Immutable and thread-safe. Drawing neither branches on nor indexes by the values drawn.
 */
public abstract class Distribution {
  private final String name;

  Distribution(String name) {
    this.name = name;
  }

  /** Each entry is 0 or 1, with equal probability. */
  public static Distribution binary() {
    return new Distribution("binary") {
      @Override
      void fill(RandomGenerator random, long[] out) {
        for (int i = 0; i < out.length; i++) {
          out[i] = random.nextLong() >>> 63;
        }
      }
    };
  }

  /** Each entry is -1, 0 or 1, with equal probability. */
  public static Distribution ternary() {
    return new Distribution("ternary") {
      @Override
      void fill(RandomGenerator random, long[] out) {
        for (int i = 0; i < out.length; i++) {
          out[i] = below(3, random.nextLong()) - 1;
        }
      }
    };
  }

  /**
   * Exactly {@code weight} entries, at uniform positions, are -1 or 1 with equal probability, and
   * the others are 0. Drawing fewer than {@code weight} entries is refused.
   */
  public static Distribution fixedWeight(int weight) {
    if (weight < 0) {
      throw new IllegalArgumentException("weight is " + weight + "; it must be at least 0");
    }
    return new Distribution("fixedWeight(" + weight + ")") {
      @Override
      void fill(RandomGenerator random, long[] out) {
        if (weight > out.length) {
          throw new IllegalArgumentException(
              "weight %d exceeds the length %d; lower the weight".formatted(weight, out.length));
        }
        // Selection sampling: a position is taken with probability wanted / positions left.
        long wanted = weight;
        for (int i = 0; i < out.length; i++) {
          long word = random.nextLong();
          long taken = (below(out.length - i, word) - wanted) >>> 63;
          wanted -= taken;
          out[i] = taken * (1 - 2 * (word & 1));
        }
      }
    };
  }

  /**
   * The centred binomial distribution: each entry is the difference of two sums of {@code k} fair
   * bits, so it lies in [-k, k] and has variance k/2. SEAL's errors use k = 21.
   *
   * @param k from 1 to 32
   */
  public static Distribution binomial(int k) {
    if (k < 1 || k > 32) {
      throw new IllegalArgumentException(
          "k is " + k + "; it must be from 1 to 32. For wider noise use gaussian");
    }
    long mask = (1L << k) - 1;
    return new Distribution("binomial(" + k + ")") {
      @Override
      void fill(RandomGenerator random, long[] out) {
        for (int i = 0; i < out.length; i++) {
          long word = random.nextLong();
          out[i] = (long) Long.bitCount(word & mask) - Long.bitCount((word >>> 32) & mask);
        }
      }
    };
  }

  /**
   * The discrete Gaussian: the integer x has probability proportional to exp(-x^2 / 2 sigma^2).
   * From sigma = 1 on, sigma is its standard deviation to six digits.
   *
   * <p>Every bit of a wide sample is random, as noise flooding needs. The probabilities are
   * computed in double precision, and tails of mass below 2^-63 are cut. A sample costs about 9
   * sigma comparisons up to sigma = 16, and 36 more for each doubling after that.
   *
   * @param sigma positive and finite; at most 2^56 to draw a {@code long[]}
   */
  public static Distribution gaussian(double sigma) {
    if (!(sigma > 0 && Double.isFinite(sigma))) {
      throw new IllegalArgumentException("sigma is " + sigma + "; it must be positive and finite");
    }
    return new Gaussian(sigma);
  }

  /** Draws signed values. */
  abstract void fill(RandomGenerator random, long[] out);

  /** Draws one integer for each coefficient, which all limbs then share. */
  void fill(RandomGenerator random, Poly out) {
    try (Scratch scratch = Scratch.open()) {
      long[] values = scratch.row(out.ring().degree());
      fill(random, values);
      out.setLongs(values);
      Arrays.fill(values, 0);
    }
  }

  /** Maps the top 63 bits of a word to [0, bound), each value's probability off by under 2^-63. */
  private static long below(long bound, long word) {
    return Math.multiplyHigh(word >>> 1, 2 * bound);
  }

  /** The factory call that made this distribution, such as {@code gaussian(3.2)}. */
  @Override
  public String toString() {
    return name;
  }
}
