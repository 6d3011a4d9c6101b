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

  /**
   * The same values with a range of their own, in which they must lie. It replaces the {@link
   * RlweParameters#inputRange} when they are encrypted, and their size when they are an operand. The range
   * is public. It bounds real parts, and its magnitude bounds imaginary ones.
   */
  Plaintext inputRange(double low, double high);
}
