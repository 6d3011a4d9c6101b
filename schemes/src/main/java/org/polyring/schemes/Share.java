package org.polyring.schemes;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;

/**
 * What one party sends to the others, in a round of key generation or to decrypt a ciphertext. It
 * need not be kept secret, but all the shares of a decryption together show its result. It knows its
 * sender and its purpose, and is refused for any other. Immutable and thread-safe.
 */
public interface Share extends Serializable {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** The parameters. */
  RlweParameters parameters();

  /** The sender's name: the fingerprint of its secret key. */
  long party();

  /** Writes this share, and neither flushes nor closes the stream. */
  void writeTo(OutputStream out) throws IOException;
}
