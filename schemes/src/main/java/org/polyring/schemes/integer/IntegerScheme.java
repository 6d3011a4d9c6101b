package org.polyring.schemes.integer;

import org.polyring.schemes.Accelerator;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;

/**
 * BGV or BFV. Values are signed integers, and a step that could wrap is refused. If the parameters name
 * a plaintext modulus t, they are residues: they go in from above -t to below t, and come out in [0, t).
 *
 * @param <C> the ciphertexts
 */
public interface IntegerScheme<C extends IntegerCiphertext> extends Scheme<C, long[]> {
  /** For Java serialization. */
  long serialVersionUID = 1;

  @Override
  IntegerParameters parameters();

  @Override
  IntegerEvaluator<C> evaluator(EvaluationKeys keys);

  @Override
  IntegerEvaluator<C> evaluator(EvaluationKeys keys, Accelerator device);

  @Override
  IntegerEvaluator<C> evaluator();

  @Override
  IntegerEvaluator<C> evaluator(DryRun<C, long[]> run);

  /** Takes up to N values as a polynomial modulo t and X^N + 1, so that products convolve them. The parameters must name t. */
  Plaintext encodeCoefficients(long... coefficients);

  /** The N coefficients of the message. */
  long[] decryptCoefficients(C ciphertext, SecretKey key);

  /**
   * The budget that the noise really leaves, to compare with {@link IntegerCiphertext#noiseBudget}.
   * It depends on the secret, so keep it to the key's owner.
   */
  double measureNoiseBudget(C ciphertext, SecretKey key);
}
