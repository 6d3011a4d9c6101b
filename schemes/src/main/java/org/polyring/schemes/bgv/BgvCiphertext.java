package org.polyring.schemes.bgv;

import org.polyring.schemes.integer.IntegerCiphertext;

/** Integers modulo t, encrypted with BGV. */
@SuppressWarnings("serial") // No field is written: a serial form stands in.
public final class BgvCiphertext extends IntegerCiphertext {
  BgvCiphertext(BgvParameters parameters) {
    super(parameters);
  }
}
