package org.polyring.schemes.bgv;

import java.io.Serial;
import org.polyring.schemes.integer.IntegerCiphertext;

/** Integers modulo t, encrypted with BGV. */
public final class BgvCiphertext extends IntegerCiphertext {
  @Serial
  private static final long serialVersionUID = 1;

  BgvCiphertext(BgvParameters parameters) {
    super(parameters);
  }
}
