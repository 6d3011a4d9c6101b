package org.polyring.schemes;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The way into a scheme: it makes the secret key, encrypts, decrypts, reads bytes and hands out
 * evaluators. It holds no key. Immutable and thread-safe.
 *
 * <p>The readers take exactly one object from the stream. They refuse input that is truncated,
 * corrupt, oversized or of other parameters with an {@link IllegalArgumentException}, and take
 * memory only as bytes arrive.
 *
 * @param <C> the ciphertexts
 * @param <V> the arrays of values
 */
public interface Scheme<C extends Ciphertext, V> extends Serializable {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** The parameters. */
  RlweParameters parameters();

  /** Draws a secret key. */
  SecretKey newSecretKey();

  /** The evaluator with these keys. */
  Evaluator<C, V> evaluator(EvaluationKeys keys);

  /** The evaluator with these keys, which computes on a device. Its results have the same bits. */
  Evaluator<C, V> evaluator(EvaluationKeys keys, Accelerator device);

  /** The evaluator with no keys, for sums and for products with values in the clear. */
  Evaluator<C, V> evaluator();

  /** The evaluator that computes in the clear, and reports to a dry run. */
  Evaluator<C, V> evaluator(DryRun<C, V> run);

  /** Starts a dry run. */
  default DryRun<C, V> dryRun() {
    return dryRun(step -> {});
  }

  /** Starts a dry run that shows each step's result to an observer, on the thread that took it. */
  DryRun<C, V> dryRun(Consumer<DryRun.Step<V>> observer);

  /** Takes a copy of the values for the first slots. The others are zero. */
  Plaintext encode(V values);

  /** Encrypts values, which must lie in the {@link RlweParameters#inputRange}, into the first slots. */
  default C encrypt(V values, PublicKey key) {
    return encrypt(encode(values), key);
  }

  /** As {@link #encrypt(Object, PublicKey)}, but quicker, with less noise and half the bytes. */
  default C encrypt(V values, SecretKey key) {
    return encrypt(encode(values), key);
  }

  /** As {@link #encrypt(Object, PublicKey)}, for values in a range of their own. The range is public. */
  default C encrypt(V values, double low, double high, PublicKey key) {
    return encrypt(encode(values).inputRange(low, high), key);
  }

  /** Encrypts at the fresh level. */
  default C encrypt(Plaintext plaintext, PublicKey key) {
    int level = parameters().freshLevel();
    return encrypt(plaintext, level, parameters().scale(level), key);
  }

  /** As {@link #encrypt(Object, SecretKey)}, for values in a range of their own. The range is public. */
  default C encrypt(V values, double low, double high, SecretKey key) {
    return encrypt(encode(values).inputRange(low, high), key);
  }

  /** Encrypts at the fresh level. */
  default C encrypt(Plaintext plaintext, SecretKey key) {
    int level = parameters().freshLevel();
    return encrypt(plaintext, level, parameters().scale(level), key);
  }

  /** Encrypts with a chosen scale, at a level up to the fresh one. */
  C encrypt(Plaintext plaintext, int level, double scale, PublicKey key);

  /** Encrypts with a chosen level and scale. */
  C encrypt(Plaintext plaintext, int level, double scale, SecretKey key);

  /** All the slots. */
  V decrypt(C ciphertext, SecretKey key);

  /**
   * Starts key generation among the {@link RlweParameters#parties parties}.
   *
   * @param seed 32 public bytes that all parties use, that none of them chose alone, and that serve
   *     no other committee
   */
  Committee committee(byte[] seed, KeyRequest request);

  /**
   * One party's consent to a decryption by all the parties. Give it only for a ciphertext that is known
   * to be computed as agreed. Noise hides the party's secret, with 30 bits of statistical security. A
   * second call gives the same share, so a retry tells nothing new.
   *
   * <p>The noise is drawn from HMAC-SHA-256 under the party's secret, of the ciphertext's mask, the
   * width, the parties present and any recipient.
   *
   * @throws NoiseException if the ciphertext has no room for the noise of all the shares
   */
  Share decryptionShare(C ciphertext, SecretKey key);

  /**
   * The same, with noise of 2^floodingBits times the bound on the ciphertext's.
   *
   * <p>The width is rounded up to a quarter of a bit. At degree N, b flooding bits give one
   * decryption 2b - log2(24N) bits of statistical security (Li, Micciancio, Schultz and Sorrell,
   * 2022). So the default is 24 at degrees 4096 and 8192, and 25 at the next two. In CKKS, each bit
   * less gives one more bit of precision.
   *
   * @param floodingBits at least 10; each bit less costs two of statistical security
   */
  Share decryptionShare(C ciphertext, SecretKey key, int floodingBits);

  /**
   * One party's consent to a decryption by some of the parties. If one of them leaves, the others make
   * new shares for those who remain.
   *
   * @param present the names of those who will give a share, this party among them: at least as many as
   *     the threshold, and the same in all their calls
   */
  Share decryptionShare(C ciphertext, ThresholdKey key, Set<Long> present);

  /** The same, with a chosen width of noise. */
  Share decryptionShare(C ciphertext, ThresholdKey key, Set<Long> present, int floodingBits);

  /**
   * All the slots, from a {@link #decryptionShare} of every party, or of every party present.
   *
   * <p>Too few shares, duplicates, and shares for another set, ciphertext or committee are refused.
   */
  V decrypt(C ciphertext, List<Share> shares);

  /**
   * As {@link #decryptionShare(Ciphertext, SecretKey)}, but only the owner of a public key will see the
   * result. The key has this scheme's parameters.
   */
  Share reencryptionShare(C ciphertext, SecretKey key, PublicKey recipient);

  /** The same, with a chosen width of noise. */
  Share reencryptionShare(C ciphertext, SecretKey key, PublicKey recipient, int floodingBits);

  /** As {@link #decryptionShare(Ciphertext, ThresholdKey, Set)}, but for a recipient alone. */
  Share reencryptionShare(C ciphertext, ThresholdKey key, Set<Long> present, PublicKey recipient);

  /** The same, with a chosen width of noise. */
  Share reencryptionShare(
      C ciphertext, ThresholdKey key, Set<Long> present, PublicKey recipient, int floodingBits);

  /**
   * The same values under the recipient's key, from a {@link #reencryptionShare} of every party, or of
   * every party present. The estimate of the result includes the noise of the shares.
   */
  C reencrypt(C ciphertext, List<Share> shares);

  /** Reads what {@link Share#writeTo} wrote. */
  Share readShare(InputStream in) throws IOException;

  /** Reads what {@link KeyPiece#writeTo} wrote. */
  KeyPiece readKeyPiece(InputStream in) throws IOException;

  /** Reads what {@link ThresholdKey#writeTo} wrote. */
  ThresholdKey readThresholdKey(InputStream in) throws IOException;

  /** Reads what {@link Ciphertext#writeTo} wrote. */
  C readCiphertext(InputStream in) throws IOException;

  /** Reads what {@link SecretKey#writeTo} wrote. */
  SecretKey readSecretKey(InputStream in) throws IOException;

  /** Reads what {@link PublicKey#writeTo} wrote. */
  PublicKey readPublicKey(InputStream in) throws IOException;

  /**
   * Reads what {@link EvaluationKeys#writeTo} wrote.
   *
   * @throws IllegalStateException before it reads a key, if they would not fit the heap
   */
  EvaluationKeys readEvaluationKeys(InputStream in) throws IOException;
}
