package org.polyring.schemes.internal.bootstrap;

import java.util.List;

/**
 * One multiplication of a bootstrap.
 *
 * @param primeBits the sizes of the primes that its rescale drops: none, one or several
 * @param liftBits the logarithm of the integer by which its product's scale is raised before that
 * @param scaleBits the logarithm of the scale that it leaves
 * @param bits the sum of the primes' sizes, which the search for a budget reads often
 */
record Step(List<Double> primeBits, int liftBits, double scaleBits, double bits) {
  Step(List<Double> primeBits, int liftBits, double scaleBits) {
    this(primeBits, liftBits, scaleBits, sum(primeBits));
  }

  static int limbs(List<Step> steps) {
    return steps.stream().mapToInt(step -> step.primeBits.size()).sum();
  }

  static double bits(List<Step> steps) {
    return steps.stream().mapToDouble(Step::bits).sum();
  }

  static double sum(List<Double> primeBits) {
    return primeBits.stream().mapToDouble(bits -> bits).sum();
  }

  double lift() {
    return Math.scalb(1.0, liftBits);
  }

  double scale() {
    return StrictMath.pow(2, scaleBits);
  }
}
