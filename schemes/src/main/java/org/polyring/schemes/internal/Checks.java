package org.polyring.schemes.internal;

/** Checks of arguments. */
public final class Checks {
  private Checks() {}

  /** Returns the value, which must lie between the limits, both included. */
  public static int range(String name, int value, int least, int most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          "%s is %d, but must be from %d to %d".formatted(name, value, least, most));
    }
    return value;
  }

  /** Returns an object of a public interface as the library's own class, which it must be. */
  public static <T> T ours(Object given, Class<T> type) {
    if (!type.isInstance(given)) {
      throw new IllegalArgumentException("%s is not of this scheme, or was not made by Polyring"
          .formatted(given.getClass().getName()));
    }
    return type.cast(given);
  }

  /** As {@link #range}, for a value that must also be a power of two. */
  public static int powerOfTwo(String name, int value, int least, int most) {
    if (value < least || value > most || Integer.bitCount(value) != 1) {
      throw new IllegalArgumentException(
          "%s is %d, but must be a power of two from %d to %d".formatted(name, value, least, most));
    }
    return value;
  }
}
