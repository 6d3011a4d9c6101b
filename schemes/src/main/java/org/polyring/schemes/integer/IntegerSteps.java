package org.polyring.schemes.integer;

import org.polyring.schemes.Steps;

/**
 * The explicit steps of BGV and BFV.
 *
 * @param <C> the ciphertexts
 */
public interface IntegerSteps<C extends IntegerCiphertext> extends Steps<C> {
  @Override
  IntegerParameters parameters();

  /** a + c in the used slots. */
  C add(C a, long c, C out);

  /** A matrix times each row of a, at the same level and scale. */
  C multiply(IntegerMatrix matrix, C a, C out);

  /** The same values at another scale, which is 1 in BFV. The noise grows by up to t/2. */
  C withScale(C a, long scale, C out);
}
