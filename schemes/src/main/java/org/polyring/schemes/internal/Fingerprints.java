package org.polyring.schemes.internal;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The 64-bit names of parameters and secrets. They catch mistakes, and authenticate nothing. */
public final class Fingerprints {
  /** Stands for no secret: a trivial ciphertext decrypts under all of them. */
  public static final long NONE = 0;

  private Fingerprints() {}

  /** A new SHA-256. */
  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }

  /** The first eight bytes of the SHA-256. */
  public static long of(byte[] bytes) {
    return ByteBuffer.wrap(sha256().digest(bytes)).getLong();
  }

  /** Refuses another fingerprint. The subject reads like "the key belongs to parameters". */
  public static void require(String subject, long actual, long expected) {
    if (actual != expected) {
      throw new IllegalArgumentException(
          "%s %016x, but %016x is needed here".formatted(subject, actual, expected));
    }
  }

  /** The secret of a result, given those of its operands. */
  public static long common(long a, long b) {
    if (a != b && a != NONE && b != NONE) {
      throw new IllegalArgumentException(
          "keys and ciphertexts of different secret keys do not mix: %016x and %016x"
              .formatted(a, b));
    }
    return a | b;
  }
}
