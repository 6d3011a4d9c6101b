package org.polyring.schemes.internal.bootstrap;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One multiplication of a bootstrap.
 *
 * @param primeBits the sizes of the primes that its rescale drops: none, one or several
 * @param scaleBits the logarithm of the scale that it leaves
 */
record Step(List<Integer> primeBits, double scaleBits) {
  /** Larger primes run on slower kernels, so a larger divisor is made of several. */
  static final int MAX_PRIME_BITS = 50;

  /** The fewest prime sizes that sum to so many bits, as equal as can be. */
  static List<Integer> split(int bits) {
    int count = (bits + MAX_PRIME_BITS - 1) / MAX_PRIME_BITS;
    return IntStream.range(0, count).mapToObj(i -> (bits + i) / count).toList();
  }

  static int limbs(List<Step> steps) {
    return steps.stream().mapToInt(step -> step.primeBits.size()).sum();
  }

  static int bits(List<Step> steps) {
    return steps.stream().mapToInt(Step::bits).sum();
  }

  int bits() {
    return primeBits.stream().mapToInt(bits -> bits).sum();
  }

  double scale() {
    return StrictMath.pow(2, scaleBits);
  }
}
