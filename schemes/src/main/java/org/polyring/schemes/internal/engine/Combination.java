package org.polyring.schemes.internal.engine;

import java.util.List;
import org.polyring.schemes.internal.rules.Scalar;

/**
 * A whole sum at one level, which an engine takes in as few passes as it can.
 *
 * @param size the polynomials of the result
 */
public record Combination(
    int level, int size, List<Product> products, List<Multiple> multiples, List<Scalar> constants) {
  /** A product of two ciphertexts. */
  public record Product(Body a, Body b) {}

  /** A number times a ciphertext. */
  public record Multiple(Scalar factor, Body x) {}
}
