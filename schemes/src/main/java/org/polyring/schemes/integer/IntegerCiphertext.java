package org.polyring.schemes.integer;

import java.io.Serial;
import org.polyring.schemes.Ciphertext;

/** Encrypted integers modulo t. */
public abstract class IntegerCiphertext extends Ciphertext {
  @Serial
  private static final long serialVersionUID = 1;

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
