package org.polyring.programs.gpu;

import java.io.Serial;
import java.util.function.Supplier;
import org.polyring.schemes.Ciphertext;

/** The device's result differs from the processor's. */
public final class Mismatch extends RuntimeException {
  @Serial
  private static final long serialVersionUID = 1;

  private Mismatch(String message) {
    super(message);
  }

  /** Throws one unless the results are equal. */
  static void unlessEqual(Object expected, Object actual, Supplier<String> what) {
    if (!expected.equals(actual)) {
      throw new Mismatch(what.get() + " differs from the processor's");
    }
  }

  static void unlessEqual(Ciphertext expected, Ciphertext actual, String what) {
    unlessEqual(expected.polynomials(), actual.polynomials(), () -> what);
  }
}
