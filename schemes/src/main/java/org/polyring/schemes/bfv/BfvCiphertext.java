package org.polyring.schemes.bfv;

import java.io.Serial;
import org.polyring.schemes.integer.IntegerCiphertext;

/** Integers modulo t, encrypted with BFV. */
public final class BfvCiphertext extends IntegerCiphertext {
  @Serial
  private static final long serialVersionUID = 1;

  BfvCiphertext(BfvParameters parameters) {
    super(parameters);
  }
}
