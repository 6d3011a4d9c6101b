package org.polyring.schemes;

import java.io.IOException;
import java.io.OutputStream;

/**
 * A <b>secret</b> that one party sends to one other, towards that party's {@link ThresholdKey}.
 * Whoever reads enough pieces can decrypt everything, so send it over an encrypted and authenticated
 * channel, and never with the public {@link Share}s.
 *
 * <p>Thread-safe. Closing it wipes it. It is not serializable, so that no closure carries it off.
 */
public interface KeyPiece extends AutoCloseable {
  /** The party that made this piece. */
  long sender();

  /** The only party that may see this piece. */
  long recipient();

  /** Writes this piece in the clear, and neither flushes nor closes the stream. */
  void writeTo(OutputStream out) throws IOException;

  /** Wipes this piece. */
  @Override
  void close();
}
