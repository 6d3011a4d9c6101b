package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.polyring.internal.SerialForms;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.Header;

/** The secret of TFHE. Thread-safe, also against {@link #close}, which wipes it. */
public final class TfheSecretKey implements TfheEncryptionKey, AutoCloseable, Serializable {
  private static final long serialVersionUID = 1;

  private final transient TfheParameters parameters;
  private final transient long fingerprint;

  private final transient Secret secret;

  /** Guards {@link #closed}. The key's own monitor is the user's. */
  private final transient Object lock = new Object();

  private transient boolean closed;

  private TfheSecretKey(TfheParameters parameters, long fingerprint, Secret secret) {
    this.parameters = parameters;
    this.fingerprint = fingerprint;
    this.secret = secret;
  }

  static TfheSecretKey generate(TfheParameters parameters, Sampler sampler) {
    Secret secret = Secret.generate(parameters, sampler);
    return new TfheSecretKey(parameters, ByteBuffer.wrap(sampler.nextSeed()).getLong(), secret);
  }

  @Override
  public TfheParameters parameters() {
    return parameters;
  }

  /** A random name, which its ciphertexts and evaluation keys carry. It tells nothing of the key. */
  @Override
  public long fingerprint() {
    return fingerprint;
  }

  /**
   * Makes the public keys with which anyone can bootstrap.
   *
   * @throws IllegalStateException if they would not fit the heap
   */
  public TfheEvaluationKeys evaluationKeys() {
    try (Sampler sampler = Sampler.create()) {
      return KeyGeneration.evaluationKeys(this, sampler);
    }
  }

  /**
   * Makes a key with which anyone can encrypt. Each call gives another, and all serve alike.
   *
   * @throws IllegalArgumentException under {@code ORIGINAL} and {@code TFHE_GO_BINARY}
   */
  public TfhePublicKey publicKey() {
    try (Sampler sampler = Sampler.create()) {
      return TfhePublicKey.generate(this, sampler);
    }
  }

  double measureNoise(TfheCiphertext ciphertext) {
    long error = phase(ciphertext) - decrypt(ciphertext) * parameters.step();
    return Math.scalb((double) parameters.torus.center(error), -parameters.set.modulusBits);
  }

  TfheCiphertext encrypt(int message, int largest, Sampler sampler) {
    byte[] seed = sampler.nextSeed();
    long[] words = TfheCiphertext.expand(parameters, seed);
    long[] error = sampler.sample(parameters.gaussian(Math.sqrt(parameters.noise.fresh)), 1);
    int dimension = parameters.dimension();
    words[dimension] =
        parameters.torus.reduce(message * parameters.step() + error[0] - maskTimesKey(words));
    error[0] = 0;
    NoiseTerms noise = NoiseTerms.source(words, parameters.noise.fresh);
    return new TfheCiphertext(parameters, fingerprint, words, seed, 0, largest, noise);
  }

  int decrypt(TfheCiphertext ciphertext) {
    return parameters.decode(phase(ciphertext), ciphertext.smallest(), ciphertext.largest());
  }

  private long phase(TfheCiphertext ciphertext) {
    long[] words = ciphertext.require(parameters, fingerprint).words;
    return words[words.length - 1] + maskTimesKey(words);
  }

  private long maskTimesKey(long[] words) {
    try (Secret held = borrow()) {
      return Secret.dot(held.restingKey(), words);
    }
  }

  /** The bits, which stay whole until the caller closes them. */
  Secret borrow() {
    synchronized (lock) {
      if (closed) {
        throw new IllegalStateException("the secret key is closed; close it after its last use");
      }
      return secret.share();
    }
  }

  /** Writes the secret in the clear, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    try (Secret held = borrow()) {
      Header.write(
          out,
          Header.Kind.TFHE_SECRET_KEY,
          fields -> held.put(fields.putLong(parameters.fingerprint()).putLong(fingerprint)),
          records -> {});
    }
  }

  static TfheSecretKey read(InputStream in, TfheParameters parameters) throws IOException {
    return Header.read(in, Header.Kind.TFHE_SECRET_KEY, (fields, version) -> {
      parameters.require("the stored secret key", fields.getLong());
      long fingerprint = fields.getLong();
      return new TfheSecretKey(parameters, fingerprint, Secret.get(fields, parameters));
    });
  }

  /**
   * Overwrites the secret, and any later use throws {@link IllegalStateException}. A call that is
   * under way either throws that too, or ends with its right result and overwrites the secret then.
   */
  @Override
  public void close() {
    synchronized (lock) {
      if (!closed) {
        closed = true;
        secret.close();
      }
    }
  }

  private Object writeReplace() {
    return new SerialForm(parameters, this);
  }

  private void readObject(@SuppressWarnings("unused") ObjectInputStream in) throws IOException {
    throw SerialForms.bypassed();
  }

  @Override
  public String toString() {
    return "secret key %016x under %s".formatted(fingerprint, parameters);
  }
}
