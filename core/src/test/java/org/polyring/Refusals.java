package org.polyring;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;

/** The check that bad input gets our own error. */
public final class Refusals {
  private Refusals() {}

  /** The call must throw an {@link IllegalArgumentException} whose message names every cause. */
  public static void assertRefused(Executable call, String... causes) {
    String message = assertThrows(IllegalArgumentException.class, call).getMessage();
    for (String cause : causes) {
      assertTrue(message.contains(cause), message);
    }
  }
}
