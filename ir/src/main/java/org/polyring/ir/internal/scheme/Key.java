package org.polyring.ir.internal.scheme;

import static java.util.Objects.requireNonNull;

import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;

/** The value of a key type, and what a role has at hand to give for one. */
public sealed interface Key {
  static Key of(SecretKey key) {
    return new Secret(requireNonNull(key));
  }

  static Key of(PublicKey key) {
    return new Public(requireNonNull(key));
  }

  /** Returns this as the kind of key that a parameter takes. */
  Key as(boolean secret);

  default SecretKey secret() {
    throw missing(true);
  }

  default <C extends Ciphertext> C encrypt(
      Scheme<C, ?> scheme, Plaintext plaintext, int level, double scale) {
    throw missing(false);
  }

  private static IllegalArgumentException missing(boolean secret) {
    return new IllegalArgumentException(
        "the program takes a " + (secret ? "secret" : "public") + " key here, and none is at hand");
  }

  /** A secret key, which also gives the public one. */
  record Secret(SecretKey secret) implements Key {
    @Override
    public Key as(boolean isSecret) {
      return isSecret ? this : of(secret.publicKey());
    }

    @Override
    public <C extends Ciphertext> C encrypt(
        Scheme<C, ?> scheme, Plaintext plaintext, int level, double scale) {
      return scheme.encrypt(plaintext, level, scale, secret);
    }
  }

  /** A public key. */
  record Public(PublicKey key) implements Key {
    @Override
    public Key as(boolean secret) {
      if (secret) {
        throw missing(true);
      }
      return this;
    }

    @Override
    public <C extends Ciphertext> C encrypt(
        Scheme<C, ?> scheme, Plaintext plaintext, int level, double scale) {
      return scheme.encrypt(plaintext, level, scale, key);
    }
  }

  /** What a server has. */
  record None() implements Key {
    @Override
    public Key as(boolean secret) {
      throw missing(secret);
    }
  }

  /** Serves as either kind in a dry run, which does not look at it. */
  record Dry() implements Key {
    @Override
    public Key as(boolean secret) {
      return this;
    }
  }
}
