package org.polyring.internal;

import java.io.IOException;
import java.io.InvalidObjectException;

/**
 * What all serial forms share. A serial form is the class that Java serialization writes in place of
 * a value, and it holds that value's usual bytes. Stored streams name these classes, so none may move.
 */
public final class SerialForms {
  /** Reads a value from its usual bytes, and refuses bad ones with an {@link IllegalArgumentException}. */
  public interface Reader {
    Object read() throws IOException;
  }

  private SerialForms() {}

  /** Reads a value, and makes any refusal {@link #invalid}. */
  public static Object read(Reader reader) throws IOException {
    try {
      return reader.read();
    } catch (IllegalArgumentException refusal) {
      throw invalid(refusal);
    }
  }

  /** A refusal, as the exception that Java serialization expects. */
  public static InvalidObjectException invalid(IllegalArgumentException refusal) {
    var invalid = new InvalidObjectException(refusal.getMessage());
    invalid.initCause(refusal);
    return invalid;
  }

  /** For the {@code readObject} of a class that is only ever written through its form. */
  public static InvalidObjectException bypassed() {
    return new InvalidObjectException("this class is read only through its serial form");
  }
}
