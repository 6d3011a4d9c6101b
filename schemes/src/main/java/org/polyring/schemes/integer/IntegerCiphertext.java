package org.polyring.schemes.integer;

import org.polyring.schemes.Ciphertext;

/** Encrypted integers. */
public interface IntegerCiphertext extends Ciphertext {
  /** For Java serialization. */
  long serialVersionUID = 1;

  @Override
  IntegerParameters parameters();

  /** By the estimate, how many more times the noise can double. No step lets it reach zero. */
  default double noiseBudget() {
    return parameters().noiseBudget(noise(), level());
  }
}
