package org.polyring.schemes.bgv;

import org.polyring.schemes.Accelerator;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.integer.IntegerScheme;

/**
 * Exact arithmetic on integers, where each product drops a prime (Brakerski, Gentry and
 * Vaikuntanathan, "(Leveled) fully homomorphic encryption without bootstrapping", 2012).
 */
public interface Bgv extends IntegerScheme<BgvCiphertext> {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** The scheme with these parameters. */
  static Bgv of(BgvParameters parameters) {
    return parameters.scheme();
  }

  @Override
  BgvParameters parameters();

  @Override
  BgvEvaluator evaluator(EvaluationKeys keys);

  @Override
  BgvEvaluator evaluator(EvaluationKeys keys, Accelerator device);

  @Override
  BgvEvaluator evaluator();

  @Override
  BgvEvaluator evaluator(DryRun<BgvCiphertext, long[]> run);
}
