package org.polyring.spark;

import java.io.Serial;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Scheme;

/** All that an executor knows of a scheme. It holds no secret. */
final class Server<C extends Ciphertext, V> implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  private final Scheme<C, V> scheme;
  private final PublicKey publicKey;
  private final @Nullable EvaluationKeys keys;
  private final transient Evaluator<C, V> evaluator;

  Server(Scheme<C, V> scheme, PublicKey publicKey, @Nullable EvaluationKeys keys) {
    if (!publicKey.parameters().equals(scheme.parameters())) {
      throw new IllegalArgumentException("the public key has %s, but the scheme has %s"
          .formatted(publicKey.parameters(), scheme.parameters()));
    }
    if (keys != null && keys.fingerprint() != publicKey.fingerprint()) {
      throw new IllegalArgumentException(
          "the public key belongs to the secret key %016x, but the evaluation keys to %016x"
              .formatted(publicKey.fingerprint(), keys.fingerprint()));
    }
    this.scheme = scheme;
    this.publicKey = publicKey;
    this.keys = keys;
    this.evaluator = keys == null ? scheme.evaluator() : scheme.evaluator(keys);
  }

  Scheme<C, V> scheme() {
    return scheme;
  }

  boolean isInsecure() {
    return scheme.parameters().securityBits() == 0;
  }

  Evaluator<C, V> evaluator() {
    return evaluator;
  }

  C read(Object cell) {
    return Cells.ciphertext(cell, scheme::readCiphertext, publicKey.fingerprint());
  }

  C encrypt(Object cell) {
    return scheme.encrypt(Cells.plaintext(cell, scheme), publicKey);
  }

  C encrypt(Object cell, double low, double high) {
    return scheme.encrypt(Cells.plaintext(cell, scheme).inputRange(low, high), publicKey);
  }

  @Serial
  private Object readResolve() {
    return new Server<>(scheme, publicKey, keys);
  }
}
