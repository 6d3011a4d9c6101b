package org.polyring.schemes.internal.sharing;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.keys.Secret;

/** HMAC-SHA-256 under a secret key: randomness that is the same whenever its input is. */
final class Prf implements AutoCloseable {
  /** What an output is for. Parties must agree on the codes, so these never change. */
  enum Use {
    NOISE(1),
    SHAMIR(2),
    THRESHOLD_KEY(3),
    PAIR(4),
    PAD(5);

    private final byte code;

    Use(int code) {
      this.code = (byte) code;
    }
  }

  static final int KEY_BYTES = 32;
  private static final String ALGORITHM = "HmacSHA256";

  private final byte[] key;

  private Prf(byte[] key) {
    this.key = key;
  }

  /** The function that the hash of a secret keys. */
  static Prf of(Secret secret) {
    return new Prf(secret.withCoefficients(s -> new Transcript().add(s).digest()));
  }

  static Prf read(ByteBuffer fields) {
    byte[] key = new byte[KEY_BYTES];
    fields.get(key);
    return new Prf(key);
  }

  void writeTo(ByteBuffer fields) {
    fields.put(key);
  }

  Prf copy() {
    return new Prf(key.clone());
  }

  /** A function with an independent key. */
  Prf derive(Use use, byte[] input) {
    return new Prf(apply(use, input));
  }

  Sampler sampler(Use use, byte[] input) {
    try (Prf seed = derive(use, input)) {
      return Sampler.fromSeed(seed.key);
    }
  }

  private byte[] apply(Use use, byte[] input) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(key, ALGORITHM));
      mac.update(use.code);
      return mac.doFinal(input);
    } catch (GeneralSecurityException e) {
      throw new AssertionError("every JDK has HMAC-SHA-256", e);
    }
  }

  /** Wipes the key, but for the copies that the JDK's HMAC has made. */
  @Override
  public void close() {
    Arrays.fill(key, (byte) 0);
  }
}
