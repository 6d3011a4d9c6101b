package org.polyring.schemes.ckks;

import org.polyring.schemes.internal.Bits;

/** Measures decrypted slots against the right ones. */
final class Errors {
  private Errors() {}

  /** The bits after the point, by the root mean square of the complex errors. */
  static double precisionBits(double[][] expected, double[][] actual) {
    double squares = 0;
    for (int part = 0; part < 2; part++) {
      for (int i = 0; i < expected[part].length; i++) {
        squares += Math.pow(expected[part][i] - actual[part][i], 2);
      }
    }
    return -Bits.of(squares / expected[0].length) / 2;
  }

  static double[][] real(double[] values) {
    return new double[][] {values, new double[values.length]};
  }
}
