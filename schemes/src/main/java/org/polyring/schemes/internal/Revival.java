package org.polyring.schemes.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Deserializes parameters, and remembers the last. A stream of separately serialized ciphertexts
 * then shares one set of rings and plans, where each would otherwise build its own.
 */
public final class Revival {
  /** Reads parameters from their bytes. */
  public interface Reader {
    /** The parameters. */
    Object read(InputStream in) throws IOException;
  }

  private static final class Known {
    final byte[] bytes;
    final Object parameters;

    Known(byte[] bytes, Object parameters) {
      this.bytes = bytes;
      this.parameters = parameters;
    }
  }

  private final Reader reader;
  private volatile @Nullable Known last;

  /** For one scheme. */
  public Revival(Reader reader) {
    this.reader = reader;
  }

  /** The parameters with these bytes. */
  public Object revive(byte @Nullable [] bytes) throws InvalidObjectException {
    if (bytes == null) {
      throw new InvalidObjectException("the parameters have no bytes");
    }
    Known known = last;
    if (known == null || !Arrays.equals(known.bytes, bytes)) {
      try {
        known = new Known(bytes.clone(), reader.read(new ByteArrayInputStream(bytes)));
      } catch (IOException | IllegalArgumentException e) {
        throw (InvalidObjectException) new InvalidObjectException(e.getMessage()).initCause(e);
      }
      last = known;
    }
    return known.parameters;
  }
}
