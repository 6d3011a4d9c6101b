package org.polyring.schemes;

/**
 * Values in the clear, to encrypt or to use as an operand.
 *
 * <p>A plaintext has no level and no scale. It is encoded for the ciphertext that it meets, and
 * keeps that encoding for the next time, so make one for each constant and use it again. Immutable
 * and thread-safe.
 */
public interface Plaintext {
  /** The parameters. */
  RlweParameters parameters();
}
