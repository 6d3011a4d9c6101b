package org.polyring.schemes;

/**
 * Takes a program through cleartext slots, with no keys. Give {@link Scheme#evaluator(DryRun)} to
 * the program in place of the real evaluator.
 *
 * <p>Its ciphertexts hide nothing, have no polynomials, and do not mix with real ones. They have the
 * levels, scales and estimates that real ones would have, so a step that would be refused is refused
 * here. Thread-safe.
 *
 * @param <C> the ciphertexts
 * @param <V> the arrays of values
 */
public interface DryRun<C extends Ciphertext, V> {
  /**
   * The result of one call to an evaluator or its explicit steps.
   *
   * @param <V> the arrays of values
   */
  interface Step<V> {
    /** The name of the method, such as {@code multiply}. */
    String name();

    /** The level of the result. */
    int level();

    /** All its slots, in a new array. */
    V values();
  }

  /** What an encryption under the public key would give. */
  C encrypt(V values);

  /** What an encryption under the public key would give. */
  C encrypt(Plaintext plaintext);

  /** The same with a chosen level and scale. */
  C encrypt(Plaintext plaintext, int level, double scale);

  /** All the slots, free of noise. */
  V decrypt(C ciphertext);

  /** The depth that the steps so far ask of the parameters. A bootstrap starts the count anew. */
  int depth();

  /** The keys that the steps so far would have used, each at the highest level of its use. */
  KeyRequest keyRequest();
}
