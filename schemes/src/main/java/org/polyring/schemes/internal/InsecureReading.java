package org.polyring.schemes.internal;

import java.io.InvalidObjectException;

/** Whether Java deserialization accepts insecure parameters. Nothing in a stream can change that. */
public final class InsecureReading {
  private static final String PROPERTY = "polyring.deserializeInsecure";
  private static final ThreadLocal<Boolean> ALLOWED = ThreadLocal.withInitial(() -> false);

  private InsecureReading() {}

  /** Sets it for this thread, and returns what it was. */
  public static boolean allow(boolean allowed) {
    boolean before = ALLOWED.get();
    ALLOWED.set(allowed);
    return before;
  }

  /** Refuses deserialized parameters that have no security, unless the reader has allowed them. */
  public static void check(Object parameters, int securityBits) throws InvalidObjectException {
    if (securityBits == 0 && !ALLOWED.get() && !Boolean.getBoolean(PROPERTY)) {
      throw new InvalidObjectException(
          "the serialized parameters are insecure: %s; to accept them, read with Serialization.allowingInsecure(in::readObject), or where a framework reads, start each of its JVMs with -D%s=true"
              .formatted(parameters, PROPERTY));
    }
  }
}
