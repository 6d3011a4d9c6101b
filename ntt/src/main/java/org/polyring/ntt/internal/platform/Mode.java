package org.polyring.ntt.internal.platform;

import org.jspecify.annotations.Nullable;

/** What {@code -Dpolyring.backend} asks for. Unlike {@link Backend}, it costs no time to load. */
final class Mode {
  private static final String VALUE = System.getProperty("polyring.backend", "auto");

  /** Whether vector kernels run from the first call, wherever there are any. */
  static final boolean FORCED = VALUE.equals("vector");

  /** Why the command line rules out vector kernels, or null if it does not. */
  static final @Nullable String OBSTACLE = findObstacle();

  private Mode() {}

  private static @Nullable String findObstacle() {
    if (VALUE.equals("scalar")) {
      return "-Dpolyring.backend=scalar is set";
    }
    return ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()
        ? "the vector module is off; start java with --add-modules jdk.incubator.vector"
        : null;
  }

  /** Not in the initializer, so that every caller gets the message. */
  static void requireKnown() {
    if (!FORCED && !VALUE.equals("auto") && !VALUE.equals("scalar")) {
      throw new IllegalStateException(
          "-Dpolyring.backend=" + VALUE + " is unknown; use auto, vector or scalar");
    }
  }
}
