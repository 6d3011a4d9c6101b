package org.polyring.sampling;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.IvParameterSpec;

/** The key stream of AES-256 in counter mode from counter zero, as little-endian words. */
final class KeyStream implements RandomGenerator {
  private static final byte[] ZEROS = new byte[4096];

  private final Cipher cipher;
  private final byte[] bytes = new byte[ZEROS.length];
  private final LongBuffer buffer =
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().limit(0);

  KeyStream(byte[] key) {
    try {
      cipher = Cipher.getInstance("AES/CTR/NoPadding");
      start(key);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(
          "this JVM lacks AES-256 in counter mode; give a generator to Sampler.of", e);
    }
  }

  /** A {@code SecretKeySpec} would keep a copy of the key that nothing can erase. */
  private void start(byte[] key) throws GeneralSecurityException {
    cipher.init(Cipher.ENCRYPT_MODE, new Borrowed(key), new IvParameterSpec(new byte[16]));
  }

  /** The JDK's AES erases a key schedule when it is given another key. */
  void wipe() {
    try {
      start(new byte[32]);
    } catch (GeneralSecurityException e) {
      throw new AssertionError("the cipher has taken a key of this size before", e);
    }
    Arrays.fill(bytes, (byte) 0);
  }

  @SuppressWarnings("serial") // It lives for one call.
  private static final class Borrowed implements SecretKey {
    private final byte[] key;

    Borrowed(byte[] key) {
      this.key = key;
    }

    @Override
    public String getAlgorithm() {
      return "AES";
    }

    @Override
    public String getFormat() {
      return "RAW";
    }

    @Override
    public byte[] getEncoded() {
      return key.clone();
    }
  }

  @Override
  public long nextLong() {
    if (!buffer.hasRemaining()) {
      refill();
    }
    return buffer.get();
  }

  /** The next words, into the array from an index on. */
  void nextLongs(long[] out, int from) {
    for (int i = from; i < out.length; ) {
      if (!buffer.hasRemaining()) {
        refill();
      }
      int count = Math.min(buffer.remaining(), out.length - i);
      buffer.get(out, i, count);
      i += count;
    }
  }

  private void refill() {
    try {
      cipher.update(ZEROS, 0, ZEROS.length, bytes);
    } catch (ShortBufferException e) {
      throw new AssertionError("counter mode writes as many bytes as it reads", e);
    }
    buffer.clear();
  }
}
