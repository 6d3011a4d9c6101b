package org.polyring.schemes.internal.bootstrap;

import java.util.List;

/**
 * One multiplication of a bootstrap.
 *
 * @param primeBits the sizes of the primes that its rescale drops: none, one or several
 * @param liftBits the logarithm of the integer by which its product's scale is raised before that
 * @param scaleBits the logarithm of the scale that it leaves
 */
record Step(List<Double> primeBits, int liftBits, double scaleBits) {
  static int limbs(List<Step> steps) {
    return steps.stream().mapToInt(step -> step.primeBits.size()).sum();
  }

  static double bits(List<Step> steps) {
    return steps.stream().mapToDouble(Step::bits).sum();
  }

  static double sum(List<Double> primeBits) {
    return primeBits.stream().mapToDouble(bits -> bits).sum();
  }

  double bits() {
    return sum(primeBits);
  }

  double lift() {
    return Math.scalb(1.0, liftBits);
  }

  double scale() {
    return StrictMath.pow(2, scaleBits);
  }
}
