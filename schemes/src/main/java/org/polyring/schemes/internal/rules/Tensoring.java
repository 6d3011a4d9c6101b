package org.polyring.schemes.internal.rules;

/**
 * What follows the product of two ciphertexts' polynomials. The schemes' arithmetic differs in
 * nothing else.
 *
 * @param t the plaintext modulus, or 1 in CKKS
 */
public record Tensoring(Kind kind, long t) {
  /** One for each scheme. */
  public enum Kind {
    /** CKKS: nothing. */
    PLAIN,
    /** BGV: a product with t. */
    TIMES_T,
    /** BFV: the product is taken over the integers, and scaled by t/Q. */
    TIMES_T_OVER_Q
  }
}
