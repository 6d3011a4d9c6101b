package org.polyring.schemes;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.function.DoubleConsumer;
import org.polyring.Poly;

/**
 * The key that decrypts, and makes all the others: a polynomial with coefficients -1, 0 and 1.
 *
 * <p>Thread-safe. Closing it wipes it. Its bytes and its serialized form hold the secret in the
 * clear.
 */
public interface SecretKey extends AutoCloseable, Serializable {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** The parameters. */
  RlweParameters parameters();

  /** The name that the other keys and all ciphertexts carry. It is random, and reveals nothing. */
  long fingerprint();

  /** The public key, which is made on first use. */
  PublicKey publicKey();

  /**
   * Makes the keys of a request.
   *
   * @throws IllegalStateException before any work, if they would not fit the heap
   */
  default EvaluationKeys evaluationKeys(KeyRequest request) {
    return evaluationKeys(request, fraction -> {});
  }

  /** As {@link #evaluationKeys(KeyRequest)}, and reports the fraction done, from 0 to 1. */
  EvaluationKeys evaluationKeys(KeyRequest request, DoubleConsumer progress);

  /**
   * c0 + c1·s + ..., for experiments. With the ciphertext it gives away the secret: show it to no
   * one.
   *
   * <p>A BGV phase is the textbook's divided by t modulo Q, as in Lattigo. Its {@link
   * Ciphertext#scale} is the factor modulo t that modulus switching leaves.
   */
  Poly phase(Ciphertext ciphertext);

  /** Writes this key in the clear, and neither flushes nor closes the stream. */
  void writeTo(OutputStream out) throws IOException;

  /**
   * Wipes the secret and the engine's working memory. The keys made from it stay valid. A call on
   * another thread either ends first, or throws an {@link IllegalStateException}.
   */
  @Override
  void close();
}
