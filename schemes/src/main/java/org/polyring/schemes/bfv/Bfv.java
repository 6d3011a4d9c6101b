package org.polyring.schemes.bfv;

import org.polyring.schemes.Accelerator;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.integer.IntegerScheme;

/**
 * Exact arithmetic on integers, where a product is scaled by t/Q (Brakerski, 2012; Fan and Vercauteren,
 * "Somewhat practical fully homomorphic encryption", 2012).
 */
public interface Bfv extends IntegerScheme<BfvCiphertext> {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** The scheme with these parameters. */
  static Bfv of(BfvParameters parameters) {
    return parameters.scheme();
  }

  @Override
  BfvParameters parameters();

  @Override
  BfvEvaluator evaluator(EvaluationKeys keys);

  @Override
  BfvEvaluator evaluator(EvaluationKeys keys, Accelerator device);

  @Override
  BfvEvaluator evaluator();

  @Override
  BfvEvaluator evaluator(DryRun<BfvCiphertext, long[]> run);
}
