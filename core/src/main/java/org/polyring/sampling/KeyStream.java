package org.polyring.sampling;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The key stream of AES-256 in counter mode from counter zero, as little-endian words. */
final class KeyStream implements RandomGenerator {
  private static final byte[] ZEROS = new byte[4096];

  private final Cipher cipher;
  private final ByteBuffer buffer =
      ByteBuffer.allocate(ZEROS.length).order(ByteOrder.LITTLE_ENDIAN).position(ZEROS.length);

  KeyStream(byte[] key) {
    try {
      cipher = Cipher.getInstance("AES/CTR/NoPadding");
      cipher.init(
          Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(new byte[16]));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(
          "this JVM lacks AES-256 in counter mode; give a generator to Sampler.of", e);
    }
  }

  @Override
  public long nextLong() {
    if (!buffer.hasRemaining()) {
      refill();
    }
    return buffer.getLong();
  }

  @SuppressWarnings("ByteBufferBackingArray") // Allocated above, so the array is the whole buffer.
  private void refill() {
    try {
      cipher.update(ZEROS, 0, ZEROS.length, buffer.array());
    } catch (ShortBufferException e) {
      throw new AssertionError("counter mode writes as many bytes as it reads", e);
    }
    buffer.clear();
  }
}
