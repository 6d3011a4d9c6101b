package org.polyring.schemes.ckks;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;
import org.polyring.schemes.internal.Bits;

/** Measures decrypted slots against the right ones, and checks refusals. */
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

  static void assertBetween(double least, double actual, double most) {
    assertTrue(least <= actual && actual <= most, actual + " is not from " + least + " to " + most);
  }

  static void assertRefused(Class<? extends RuntimeException> type, String cause, Executable call) {
    String message = String.valueOf(assertThrows(type, call).getMessage());
    assertTrue(message.contains(cause), message);
  }

  static void assertRefused(String cause, Executable call) {
    assertRefused(IllegalArgumentException.class, cause, call);
  }
}
