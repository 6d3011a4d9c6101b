package org.polyring.schemes.ckks;

import java.io.Serial;
import org.polyring.schemes.Ciphertext;

/** Encrypted real or complex slots. The phase is the values times the scale, plus an error. */
public final class CkksCiphertext extends Ciphertext {
  @Serial
  private static final long serialVersionUID = 1;

  CkksCiphertext(CkksParameters parameters) {
    super(parameters);
  }

  @Override
  public CkksParameters parameters() {
    return (CkksParameters) super.parameters();
  }

  /**
   * The expected bits after the point: the root mean square of the slots' errors is at most about
   * 2^-precisionBits. It supposes that encrypted inputs were at most 1 in size, since a ciphertext
   * must not tell; a product with larger ones loses more.
   */
  public double precisionBits() {
    return parameters().precisionBits(noise(), scale());
  }
}
