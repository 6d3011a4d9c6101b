package org.polyring.schemes.internal.bootstrap;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the primes of a bootstrap come from. Its steps take them from the top down, so each method is
 * told how many are used already. All sizes are logarithms.
 */
sealed interface Supply {
  /** Larger primes run on slower kernels, so a larger divisor is made of several. */
  int MAX_PRIME_BITS = 50;

  /** The next primes, which have at least so many bits together. */
  List<Double> covering(int used, double bits);

  /** How many primes it takes to drop so many bits. */
  double count(int used, double bits);

  /**
   * The step that rescales a product to no less than the least scale.
   *
   * @param grows whether to save a prime, and leave a larger scale
   */
  Step rescale(int used, double product, double least, boolean grows);

  /** Primes that are made to measure, at a degree. */
  record Fitted(int degree) implements Supply {
    /** A divisor of fewer bits would split into primes too small to be plentiful. */
    private static final int LEAST_PAIR_BITS = 58;

    @Override
    public List<Double> covering(int used, double bits) {
      int smallest = Integer.numberOfTrailingZeros(degree) + 12;
      return split(Math.max((int) Math.ceil(bits), smallest)).stream()
          .map(size -> Math.max(size, smallest))
          .toList();
    }

    @Override
    public double count(int used, double bits) {
      return Math.ceil(bits / MAX_PRIME_BITS);
    }

    @Override
    public Step rescale(int used, double product, double least, boolean grows) {
      int excess = (int) (product - least);
      int bits = excess < LEAST_PAIR_BITS || grows ? Math.min(excess, MAX_PRIME_BITS) : excess;
      return new Step(split(bits), 0, product - bits);
    }

    /** The fewest prime sizes that sum to so many bits, as equal as can be. */
    private static List<Double> split(int bits) {
      int count = (bits + MAX_PRIME_BITS - 1) / MAX_PRIME_BITS;
      return IntStream.range(0, count)
          .map(i -> (bits + i) / count)
          .asDoubleStream()
          .boxed()
          .toList();
    }
  }

  /**
   * The primes of a chain, which a program uses too. Where they divide by more than a product can
   * spare, an integer lifts its scale first.
   *
   * @param sizes from the top down; a plan that needs more than these goes on with the largest fast ones
   */
  record Shared(List<Double> sizes) implements Supply {
    private double size(int position) {
      return position < sizes.size() ? sizes.get(position) : MAX_PRIME_BITS;
    }

    @Override
    public List<Double> covering(int used, double bits) {
      var primes = new ArrayList<Double>();
      do {
        primes.add(size(used + primes.size()));
      } while (Step.sum(primes) < bits);
      return primes;
    }

    @Override
    public double count(int used, double bits) {
      return covering(used, bits).size();
    }

    @Override
    public Step rescale(int used, double product, double least, boolean grows) {
      List<Double> all = covering(used, product - least);
      List<Double> dropped = grows && all.size() > 1 ? all.subList(0, all.size() - 1) : all;
      double left = product - Step.sum(dropped);
      int lift = (int) Math.max(0, Math.ceil(least - left));
      return new Step(dropped, lift, left + lift);
    }
  }
}
