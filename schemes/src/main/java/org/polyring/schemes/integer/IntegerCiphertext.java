package org.polyring.schemes.integer;

import org.polyring.schemes.Ciphertext;

/** Encrypted integers modulo t. */
@SuppressWarnings("serial") // No field is written: a serial form stands in.
public abstract class IntegerCiphertext extends Ciphertext {
  /** A ciphertext with nothing in it. */
  protected IntegerCiphertext(IntegerParameters parameters) {
    super(parameters);
  }

  @Override
  public IntegerParameters parameters() {
    return (IntegerParameters) super.parameters();
  }

  /** By the estimate, how many more times the noise can double. No step lets it reach zero. */
  public final double noiseBudget() {
    return parameters().noiseBudget(noise(), level());
  }
}
