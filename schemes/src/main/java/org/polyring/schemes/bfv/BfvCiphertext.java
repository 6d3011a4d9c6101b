package org.polyring.schemes.bfv;

import org.polyring.schemes.integer.IntegerCiphertext;

/** Integers modulo t, encrypted with BFV. */
@SuppressWarnings("serial") // No field is written: a serial form stands in.
public final class BfvCiphertext extends IntegerCiphertext {
  BfvCiphertext(BfvParameters parameters) {
    super(parameters);
  }
}
