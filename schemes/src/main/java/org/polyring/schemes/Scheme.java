package org.polyring.schemes;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.util.List;
import org.polyring.Poly;
import org.polyring.schemes.Ciphertext.Shape;
import org.polyring.schemes.internal.Checks;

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
@SuppressWarnings("serial") // No field is written: each scheme has a serial form that stands in.
public abstract class Scheme<C extends Ciphertext, V> implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  private final Steps<C> steps;

  /** Takes steps that have no keys. */
  protected Scheme(Steps<C> steps) {
    this.steps = steps;
  }

  /** The parameters. */
  public RlweParameters parameters() {
    return steps.parameters();
  }

  /** Draws a secret key. */
  public final SecretKey newSecretKey() {
    return SecretKey.generate(parameters());
  }

  /** The evaluator with these keys. */
  public abstract Evaluator<C, V> evaluator(EvaluationKeys keys);

  /** The evaluator with no keys, for sums and for products with values in the clear. */
  public abstract Evaluator<C, V> evaluator();

  /** Takes a copy of the values for the first slots. The others are zero. */
  public abstract Plaintext encode(V values);

  /** Encrypts values into the first slots. The others are zero. */
  public final C encrypt(V values, PublicKey key) {
    return encrypt(encode(values), key);
  }

  /** As {@link #encrypt(Object, PublicKey)}, but quicker, with less noise and half the bytes. */
  public final C encrypt(V values, SecretKey key) {
    return encrypt(encode(values), key);
  }

  /** Encrypts at the fresh level. */
  public final C encrypt(Plaintext plaintext, PublicKey key) {
    int level = parameters().freshLevel();
    return encrypt(admit(plaintext), level, parameters().scale(level), key);
  }

  /** Encrypts at the fresh level. */
  public final C encrypt(Plaintext plaintext, SecretKey key) {
    int level = parameters().freshLevel();
    return encrypt(admit(plaintext), level, parameters().scale(level), key);
  }

  /** Encrypts with a chosen scale, at a level up to the fresh one. */
  public final C encrypt(Plaintext plaintext, int level, double scale, PublicKey key) {
    parameters().requireOwn("the public key", key.parameters());
    Checks.range("level", level, 0, parameters().freshLevel());
    Encryption encryption = parameters().encryption.get();
    Poly message = message(plaintext, level, scale);
    C out = fresh(key.fingerprint(), level, scale, encryption.publicKeyNoise());
    encryption.encrypt(message, key, out.polynomials());
    message.wipe();
    return out;
  }

  /** Encrypts with a chosen level and scale. */
  public final C encrypt(Plaintext plaintext, int level, double scale, SecretKey key) {
    parameters().requireOwn("the secret key", key.parameters());
    Poly message = message(plaintext, level, scale);
    C out = fresh(key.fingerprint(), level, scale, parameters().noiseModel().error());
    out.seed = parameters().encryption.get().encrypt(message, key, out.polynomials());
    message.wipe();
    return out;
  }

  private Poly message(Plaintext plaintext, int level, double scale) {
    parameters().requireOwn("the plaintext", plaintext.parameters);
    parameters().requireScale(scale);
    return plaintext.encodeTerm(parameters().requireLevel(level), scale).polynomial();
  }

  private C fresh(long fingerprint, int level, double scale, NoiseEstimate error) {
    C out = steps.newCiphertext();
    NoiseEstimate noise = steps.messageNoise(scale).plusIndependent(error);
    out.reshape(steps.checked(new Shape(fingerprint, 2, level, scale, noise)));
    return out;
  }

  /** All the slots. */
  public abstract V decrypt(C ciphertext, SecretKey key);

  /**
   * Starts key generation among the {@link RlweParameters#parties parties}.
   *
   * @param seed 32 public bytes that all parties use, that none of them chose alone, and that serve
   *     no other committee
   */
  public final Committee committee(byte[] seed, KeyRequest request) {
    return new Committee(parameters(), seed, request);
  }

  /**
   * One party's consent to decrypt a ciphertext. Gaussian noise of 2^floodingBits times the bound on
   * the ciphertext's hides the party's secret. Give one share for a ciphertext, and only for one that
   * is known to be computed as agreed.
   *
   * @throws NoiseException if the ciphertext has no room for the noise of all the shares
   */
  public final Share decryptionShare(C ciphertext, SecretKey key, int floodingBits) {
    return new Flooding<>(steps).decryptionShare(ciphertext, key, floodingBits);
  }

  /** All the slots, from a {@link #decryptionShare} of every party. */
  public final V decrypt(C ciphertext, List<Share> shares) {
    C opened = new Flooding<>(steps).combine(ciphertext, shares);
    return decode(opened.polynomials().get(0).toCoefficients(), opened);
  }

  /** Reads what {@link Share#writeTo} wrote. */
  public final Share readShare(InputStream in) throws IOException {
    return Share.read(in, parameters());
  }

  /** Reads what {@link Ciphertext#writeTo} wrote. */
  public final C readCiphertext(InputStream in) throws IOException {
    C ciphertext = steps.newCiphertext();
    ciphertext.readFrom(in);
    return ciphertext;
  }

  /** Reads what {@link SecretKey#writeTo} wrote. */
  public final SecretKey readSecretKey(InputStream in) throws IOException {
    return SecretKey.read(in, parameters());
  }

  /** Reads what {@link PublicKey#writeTo} wrote. */
  public final PublicKey readPublicKey(InputStream in) throws IOException {
    return PublicKey.read(in, parameters());
  }

  /**
   * Reads what {@link EvaluationKeys#writeTo} wrote.
   *
   * @throws IllegalStateException before it reads a key, if they would not fit the heap
   */
  public final EvaluationKeys readEvaluationKeys(InputStream in) throws IOException {
    return EvaluationKeys.read(in, parameters());
  }

  /** Returns the plaintext, unless the default evaluator could not compute on its values. */
  protected Plaintext admit(Plaintext plaintext) {
    return plaintext;
  }

  /** The slots that a phase holds, given the ciphertext that it came from. It wipes the phase. */
  protected abstract V decode(Poly phase, C ciphertext);

  /** The phase modulo the primes up to a level. */
  protected final Poly phase(C ciphertext, int level, SecretKey key) {
    parameters().requireOwn("the secret key", key.parameters());
    return key.phase(ciphertext, level);
  }

  /** A copy with 2^bits times the estimated noise added to its phase. */
  protected final C flooded(C ciphertext, int bits) {
    return new Flooding<>(steps).flood(ciphertext, bits);
  }

  /** The set with no keys. */
  protected static EvaluationKeys noKeys(RlweParameters parameters) {
    return EvaluationKeys.none(parameters);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForm.bypassed();
  }

  @Override
  public String toString() {
    return parameters().toString();
  }
}
