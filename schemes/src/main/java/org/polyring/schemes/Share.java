package org.polyring.schemes;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;

/**
 * What one party sends to the others, in a round of key generation or to decrypt a ciphertext. It
 * knows its sender and its purpose, and is refused for any other. Immutable and thread-safe.
 */
public interface Share extends Serializable {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** The parameters. */
  RlweParameters parameters();

  /** The fingerprint of the sender's secret key. */
  long party();

  /** Writes this share, and neither flushes nor closes the stream. */
  void writeTo(OutputStream out) throws IOException;
}
