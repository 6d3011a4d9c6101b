package org.polyring.schemes.internal.sharing;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import org.polyring.NttPoly;
import org.polyring.schemes.internal.Fingerprints;

/** The SHA-256 of a row of values. A list goes in with its length, so no two rows read alike. */
final class Transcript {
  private final MessageDigest hash = Fingerprints.sha256();

  Transcript add(long value) {
    hash.update(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    return this;
  }

  /** The values may be secret: their copy is wiped. */
  Transcript add(long[] values) {
    add(values.length);
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * values.length);
    bytes.asLongBuffer().put(values);
    hash.update(bytes.array());
    Arrays.fill(bytes.array(), (byte) 0);
    return this;
  }

  Transcript add(List<Long> values) {
    return add(values.stream().mapToLong(Long::longValue).toArray());
  }

  Transcript add(byte[] bytes) {
    add(bytes.length);
    hash.update(bytes);
    return this;
  }

  Transcript add(NttPoly polynomial) {
    add(polynomial.ring().limbModuli());
    for (int limb = 0; limb < polynomial.ring().limbCount(); limb++) {
      add(polynomial.array(limb));
    }
    return this;
  }

  byte[] digest() {
    return hash.digest();
  }

  /** The first eight bytes of the digest, which catch mistakes and authenticate nothing. */
  long fingerprint() {
    return ByteBuffer.wrap(digest()).getLong();
  }
}
