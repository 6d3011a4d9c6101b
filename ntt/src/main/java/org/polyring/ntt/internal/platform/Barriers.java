package org.polyring.ntt.internal.platform;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * Calls that make C2 compile a loop on its own: it cannot inline through a handle that is no
 * constant. A loop inlined into a large caller would exceed the node budget, and its vectors would
 * become objects.
 */
public final class Barriers {
  private Barriers() {}

  /** A handle to the only method of an interface. Keep it in an instance field. */
  public static MethodHandle before(Class<?> loop, MethodHandles.Lookup lookup) {
    try {
      return lookup.unreflect(loop.getMethods()[0]);
    } catch (IllegalAccessException e) {
      throw new LinkageError(loop + " is out of the lookup's reach", e);
    }
  }

  /** Loops throw nothing checked. */
  public static RuntimeException unchecked(Throwable e) {
    if (e instanceof Error error) {
      throw error;
    }
    return (RuntimeException) e;
  }
}
