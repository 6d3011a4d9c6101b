package org.polyring.schemes.ckks;

import org.polyring.schemes.Steps;

/**
 * The explicit steps of CKKS. Scales are tracked to the precision of a double, and two count as one
 * if they differ by less than a part in 2^46.
 */
public interface CkksSteps extends Steps<CkksCiphertext> {
  @Override
  CkksParameters parameters();

  /** a + c in the used slots. */
  CkksCiphertext add(CkksCiphertext a, double c, CkksCiphertext out);

  /** a·c, where c is rounded at the given scale, by which that of a is multiplied. */
  CkksCiphertext multiply(CkksCiphertext a, double c, double scale, CkksCiphertext out);

  /**
   * A matrix times a, rescaled. The matrix is encoded at the given scale, so that of the result is
   * the product of the two, over the prime that is dropped.
   */
  CkksCiphertext multiply(CkksMatrix matrix, CkksCiphertext a, double scale, CkksCiphertext out);

  /**
   * p(a) at exactly this scale, relinearized, and {@link Chebyshev#depth} levels lower. It takes
   * one more if the scale of a is well above the primes.
   */
  CkksCiphertext evaluate(Chebyshev p, CkksCiphertext a, double scale, CkksCiphertext out);

  /**
   * The same values at a lower level and at exactly this scale. A product that awaits its rescale
   * needs two levels for that, unless the rescale alone gives the scale.
   */
  CkksCiphertext adjust(CkksCiphertext a, int level, double scale, CkksCiphertext out);

  /** The same polynomials under another scale, so that the values change by the ratio of the two. */
  CkksCiphertext withScale(CkksCiphertext a, double scale, CkksCiphertext out);

  /** Whether the scale is nearer to that of a product than to its level's, with a level to spare. */
  boolean awaitsRescale(CkksCiphertext a);

  /**
   * The exact scale to use for a nominal one, such as a compiler's 2^40: that of the level, or its
   * square, if either is within a factor of two. Terms with such scales add at no cost.
   */
  double scaleNear(double nominal, int level);

  /** The same for a plain factor of a, so that the product has such a scale, rescaled or not. */
  double factorScaleNear(double nominal, CkksCiphertext a);
}
