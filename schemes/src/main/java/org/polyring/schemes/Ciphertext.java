package org.polyring.schemes;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import org.polyring.NttPoly;

/**
 * Encrypted slots: polynomials c0, c1, ... whose phase c0 + c1·s + ... holds the message.
 *
 * <p>An {@link Evaluator} never changes a ciphertext, so threads may share one. To {@link Steps} it
 * is also a variable, which takes whatever is written into it.
 */
public interface Ciphertext extends Serializable {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** The parameters. */
  RlweParameters parameters();

  /** The fingerprint of the secret key that decrypts this, or 0 if any does. */
  long fingerprint();

  /** How many primes it can still lose. */
  int level();

  /** The number of polynomials: 2, or more after a product that was not relinearized. */
  int size();

  /** The factor on the message: real in CKKS, a residue modulo t in BGV, and 1 in BFV. */
  double scale();

  /** The estimate of the noise, which depends on the steps taken and on no secret. */
  NoiseEstimate noise();

  /**
   * A range that holds the values, or in CKKS their real parts. It follows from the declared ranges of the
   * inputs and from the steps taken, and never from the data. Residues of a named modulus have none.
   */
  Range range();

  /** How many slots are in use. */
  int length();

  /** The polynomials themselves, until a step writes into this. They are not copies. Whoever writes to them answers for the estimate and the range: see {@link Steps#reshape}. */
  List<NttPoly> polynomials();

  /**
   * Writes this ciphertext, and neither flushes nor closes the stream. One that the secret key has
   * just made takes half the bytes, since a seed stands for c1.
   */
  void writeTo(OutputStream out) throws IOException;
}
