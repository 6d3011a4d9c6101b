package org.polyring.schemes;

import java.io.IOException;
import java.io.InvalidObjectException;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.internal.InsecureReading;

/**
 * Lets Java deserialization accept insecure parameters. Otherwise those, and every scheme, key, share
 * and ciphertext under them, are refused with an {@link InvalidObjectException}.
 *
 * <p>Where a framework deserializes on threads of its own, set the system property {@code
 * polyring.deserializeInsecure} to {@code true}. That allows it in the whole JVM.
 */
public final class Serialization {
  /**
   * Code that deserializes, such as {@code in::readObject}.
   *
   * @param <T> what it reads
   */
  @FunctionalInterface
  public interface Reading<T extends @Nullable Object> {
    /** Reads, on the calling thread. */
    T read() throws IOException, ClassNotFoundException;
  }

  private Serialization() {}

  /**
   * Runs a reading, and returns its result. Until then this thread accepts insecure parameters of
   * any scheme, from any stream. Other threads are not affected.
   */
  public static <T extends @Nullable Object> T allowingInsecure(Reading<T> reading)
      throws IOException, ClassNotFoundException {
    boolean before = InsecureReading.allow(true);
    try {
      return reading.read();
    } finally {
      InsecureReading.allow(before);
    }
  }
}
