package org.polyring.schemes.bgv;

import org.polyring.schemes.integer.IntegerCiphertext;

/** Integers, encrypted with BGV. */
public interface BgvCiphertext extends IntegerCiphertext {
  /** For Java serialization. */
  long serialVersionUID = 1;
}
