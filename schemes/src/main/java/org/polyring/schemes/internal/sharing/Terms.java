package org.polyring.schemes.internal.sharing;

import java.nio.ByteBuffer;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.keys.KeySpace;

/**
 * What the shares of one decryption must agree on, beside the ciphertext.
 *
 * @param present who decrypts
 * @param recipient the fingerprint of the secret key that the result goes to, if it goes to one
 * @param publicKey a hash of the public key that was used for it, since a secret has many
 */
record Terms(Roster present, long recipient, long publicKey) {
  /** All the parties take part, and the result is for anyone. So it is in key generation too. */
  static final Terms DEFAULT = new Terms(Roster.EVERYONE, Fingerprints.NONE, Fingerprints.NONE);

  boolean hasRecipient() {
    return recipient != Fingerprints.NONE;
  }

  void writeTo(ByteBuffer fields) {
    present.writeTo(fields);
    fields.putLong(recipient).putLong(publicKey);
  }

  static Terms read(ByteBuffer fields, KeySpace space) {
    return new Terms(Roster.read(fields, space), fields.getLong(), fields.getLong());
  }
}
