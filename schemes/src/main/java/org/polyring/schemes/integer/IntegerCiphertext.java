package org.polyring.schemes.integer;

import org.polyring.schemes.Ciphertext;

/** Encrypted integers. */
public interface IntegerCiphertext extends Ciphertext {
  /** For Java serialization. */
  long serialVersionUID = 1;

  @Override
  IntegerParameters parameters();

  /**
   * By the estimate, how many more times the noise can double. No step lets it reach zero.
   *
   * <p>The estimate is cautious. On the tests' random circuits it is never below the measured
   * noise, and at the median within 10 bits of it. Each BFV product widens the gap by about a bit.
   */
  default double noiseBudget() {
    return parameters().noiseBudget(noise(), level());
  }
}
