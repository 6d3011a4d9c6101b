package org.polyring.schemes.bfv;

import org.polyring.schemes.integer.IntegerCiphertext;

/** Integers, encrypted with BFV. */
public interface BfvCiphertext extends IntegerCiphertext {
  /** For Java serialization. */
  long serialVersionUID = 1;
}
