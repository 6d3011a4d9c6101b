package org.polyring.schemes.ckks;

import org.polyring.schemes.Ciphertext;

/** Encrypted real or complex slots. The phase is the values times the scale, plus an error. */
public interface CkksCiphertext extends Ciphertext {
  /** For Java serialization. */
  long serialVersionUID = 1;

  @Override
  CkksParameters parameters();

  /**
   * The bits after the point that any inputs in their ranges keep: the root mean square of the slots' errors
   * is at most about 2^-precisionBits. Inputs far inside their ranges keep more.
   */
  double precisionBits();
}
