package org.polyring.schemes.ckks;

import org.polyring.schemes.Evaluator;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.PublicKey;

/**
 * Computes on CKKS ciphertexts. A product takes one level, unless it is with an integer. Results
 * have the {@link CkksParameters#scale scale of their level}, so a sum takes none. A product of the
 * explicit steps that awaits its rescale gets it where that matters.
 */
public interface CkksEvaluator extends Evaluator<CkksCiphertext, double[]> {
  @Override
  CkksParameters parameters();

  @Override
  CkksSteps steps();

  /** a + c in the used slots. */
  CkksCiphertext add(CkksCiphertext a, double c);

  /** a - c in the used slots. */
  default CkksCiphertext subtract(CkksCiphertext a, double c) {
    return add(a, -c);
  }

  /** a·c. It takes a level unless c is an integer. */
  CkksCiphertext multiply(CkksCiphertext a, double c);

  /** A matrix times a. It takes one level, and the keys of {@link CkksMatrix#keyRequest()}. */
  CkksCiphertext multiply(CkksMatrix matrix, CkksCiphertext a);

  /**
   * p in the used slots, whose {@link CkksCiphertext#range range} must lie in its interval. It takes {@link Chebyshev#depth}
   * levels, and from degree 2 the key for multiplication.
   */
  CkksCiphertext evaluate(Chebyshev p, CkksCiphertext a);

  /**
   * The same values at {@link BootstrapParameters#level the level of a bootstrap}. Their range must lie in {@link BootstrapParameters#range that of
   * the bootstrap}. It needs the keys of {@link KeyRequest#bootstrapping}.
   */
  CkksCiphertext bootstrap(CkksCiphertext a);

  /**
   * Bootstrapping in stages. The first call under a set of parameters encodes their matrices.
   *
   * @throws IllegalStateException if the heap cannot hold them beside the keys
   */
  CkksBootstrapper bootstrapper();

  /**
   * As {@link #flood(Ciphertext, PublicKey, int)}, with the width that leaves so many bits after the point.
   * That width is public, so choose it without a look at the operands.
   */
  CkksCiphertext flood(CkksCiphertext a, PublicKey key, int floodingBits, int precisionBits);
}
