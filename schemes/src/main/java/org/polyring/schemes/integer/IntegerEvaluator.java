package org.polyring.schemes.integer;

import org.polyring.schemes.Evaluator;

/**
 * Computes on BGV or BFV ciphertexts. A result is right, or a step has thrown.
 *
 * @param <C> the ciphertexts
 */
public interface IntegerEvaluator<C extends IntegerCiphertext> extends Evaluator<C, long[]> {
  @Override
  IntegerParameters parameters();

  @Override
  IntegerSteps<C> steps();

  /** a + c in the used slots. */
  C add(C a, long c);

  /** a - c in the used slots. */
  C subtract(C a, long c);

  /** a·c in the used slots. */
  C multiply(C a, long c);

  /**
   * A matrix times each of the two rows of a, with the keys of {@link IntegerMatrix#keyRequest()}.
   * It counts as one product towards the depth, and each diagonal towards the additions.
   */
  C multiply(IntegerMatrix matrix, C a);

  /**
   * In the used slots, the polynomial with these 1 to 4096 coefficients of 1, x, x^2 and so on. The bit
   * length of its degree counts towards the depth.
   */
  C evaluate(long[] coefficients, C a);
}
