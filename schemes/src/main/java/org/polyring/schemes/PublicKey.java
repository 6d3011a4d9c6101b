package org.polyring.schemes;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;

/** The key with which anyone may encrypt. Immutable and thread-safe. */
public interface PublicKey extends Serializable {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** The parameters. */
  RlweParameters parameters();

  /** The fingerprint of the secret key. */
  long fingerprint();

  /** Writes this key, and neither flushes nor closes the stream. */
  void writeTo(OutputStream out) throws IOException;
}
