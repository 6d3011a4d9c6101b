package org.polyring.ntt.internal.elementwise;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * Calls that make C2 compile a loop on its own: it cannot inline through a handle that is no
 * constant. A loop inlined into a large caller would exceed the node budget, and its vectors would
 * become objects.
 */
final class Barriers {
  private Barriers() {}

  /** A handle to the only method of an interface. Keep it in an instance field. */
  static MethodHandle before(Class<?> loop) {
    try {
      return MethodHandles.lookup().unreflect(loop.getMethods()[0]);
    } catch (IllegalAccessException e) {
      throw new LinkageError(loop + " is in this package", e);
    }
  }

  /** Loops throw nothing checked. */
  static RuntimeException unchecked(Throwable e) {
    if (e instanceof Error error) {
      throw error;
    }
    return (RuntimeException) e;
  }
}
