package org.polyring.schemes.ckks;

import java.util.List;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Share;

/**
 * Approximate arithmetic on encrypted real and complex numbers (Cheon, Kim, Kim and Song,
 * "Homomorphic encryption for arithmetic of approximate numbers", 2017).
 */
public interface Ckks extends Scheme<CkksCiphertext, double[]> {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** The scheme with these parameters. */
  static Ckks of(CkksParameters parameters) {
    return parameters.scheme();
  }

  @Override
  CkksParameters parameters();

  @Override
  CkksEvaluator evaluator(EvaluationKeys keys);

  @Override
  CkksEvaluator evaluator(EvaluationKeys keys, Accelerator device);

  @Override
  CkksEvaluator evaluator();

  @Override
  CkksEvaluator evaluator(DryRun<CkksCiphertext, double[]> run);

  /** Takes a copy of complex values for the first slots. The others are zero. */
  Plaintext encode(double[] real, double[] imaginary);

  /**
   * The real parts of all slots. Their errors can give away the secret key, so keep them to its
   * owner: for anyone else there is {@link #decryptForSharing}.
   *
   * <p>The values count as unwrapped if their range fits the modulus, or if they are seen to leave
   * 40 bits of it spare. The error of real values is measured in their imaginary parts. That of
   * complex values is taken from the estimate.
   *
   * @throws NoiseException if the values may have outgrown the modulus, or the error has drowned them
   */
  @Override
  default double[] decrypt(CkksCiphertext ciphertext, SecretKey key) {
    return decryptComplex(ciphertext, key)[0];
  }

  /** As {@link #decrypt}, but returns two arrays: the real parts, and the imaginary parts. */
  double[][] decryptComplex(CkksCiphertext ciphertext, SecretKey key);

  /** The real parts and the imaginary parts, from the parties' {@link #decryptionShare}s. */
  double[][] decryptComplex(CkksCiphertext ciphertext, List<Share> shares);

  /**
   * The real parts, with fresh Gaussian noise whose deviation is 2^floodingBits times the bound on
   * the error (Li, Micciancio, Schultz and Sorrell, "Securing approximate homomorphic encryption
   * using differential privacy", 2022). That costs floodingBits + 4 bits of precision.
   *
   * <p>The bound follows from the range, for a ciphertext that was computed honestly. Each further decryption of related ciphertexts wears
   * it down. The manual says how to choose the bits.
   *
   * @throws NoiseException if under 8 bits of precision would be left
   */
  double[] decryptForSharing(CkksCiphertext ciphertext, SecretKey key, int floodingBits);
}
