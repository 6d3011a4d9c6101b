package org.polyring.schemes.tfhe;

import java.nio.ByteBuffer;

/**
 * The header of a stored public key or key set, after the fingerprint of its parameters.
 *
 * @param fingerprint that of the secret key
 * @param seed what the masks are drawn from
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record KeyFields(long fingerprint, byte[] seed) {
  private static final int SEED_BYTES = 32;

  void put(ByteBuffer fields, TfheParameters parameters) {
    fields.putLong(parameters.fingerprint()).putLong(fingerprint).put(seed);
  }

  /** Refuses other parameters, in a message that calls the object {@code what}. */
  static KeyFields get(ByteBuffer fields, TfheParameters parameters, String what) {
    parameters.require(what, fields.getLong());
    long fingerprint = fields.getLong();
    byte[] seed = new byte[SEED_BYTES];
    fields.get(seed);
    return new KeyFields(fingerprint, seed);
  }
}
