package org.polyring.schemes.ckks;

import org.polyring.schemes.Ciphertext;

/** Encrypted real or complex slots. The phase is the values times the scale, plus an error. */
public interface CkksCiphertext extends Ciphertext {
  /** For Java serialization. */
  long serialVersionUID = 1;

  @Override
  CkksParameters parameters();

  /**
   * The expected bits after the point: the root mean square of the slots' errors is at most about
   * 2^-precisionBits. It supposes that encrypted inputs were at most 1 in size, since a ciphertext
   * must not tell; a product with larger ones loses more.
   */
  double precisionBits();
}
