package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.polyring.Ring;
import org.polyring.internal.SerialForms;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.Header;

/** The secret of TFHE. Thread-safe until it is closed, which wipes it. */
public final class TfheSecretKey implements AutoCloseable, Serializable {
  private static final long serialVersionUID = 1;

  private final transient TfheParameters parameters;
  private final transient long fingerprint;

  /** The coefficients of the GLWE key, end to end. The first n are the LWE key. */
  private final transient long[] bits;

  private transient volatile boolean closed;

  private TfheSecretKey(TfheParameters parameters, long fingerprint, long[] bits) {
    this.parameters = parameters;
    this.fingerprint = fingerprint;
    this.bits = bits;
  }

  /** Each block of the LWE key is equally likely to have its one 1 in any place, or none. */
  static TfheSecretKey generate(TfheParameters parameters, Sampler sampler) {
    int n = parameters.lweDimension(), size = parameters.set.lwe.blockSize();
    long[] bits = sampler.sample(Distribution.binary(), parameters.longDimension());
    long[] places = sampler.uniform(Ring.negacyclic(1, size + 1), n / size);
    for (int i = 0; i < n; i++) {
      bits[i] = ((places[i / size] ^ (i % size)) - 1) >>> 63;
    }
    Arrays.fill(places, 0);
    return new TfheSecretKey(parameters, ByteBuffer.wrap(sampler.nextSeed()).getLong(), bits);
  }

  /** The parameters that it was made under. */
  public TfheParameters parameters() {
    return parameters;
  }

  /** A random name, which its ciphertexts and evaluation keys carry. It tells nothing of the key. */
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

  double measureNoise(TfheCiphertext ciphertext) {
    long error = phase(ciphertext) - decrypt(ciphertext) * parameters.step();
    return Math.scalb((double) parameters.torus.center(error), -parameters.set.modulusBits);
  }

  TfheCiphertext encrypt(int message, int largest, Sampler sampler) {
    byte[] seed = sampler.nextSeed();
    long[] words = TfheCiphertext.expand(parameters, seed);
    long[] error = sampler.sample(gaussian(Math.sqrt(parameters.noise.fresh)), 1);
    int dimension = parameters.dimension();
    words[dimension] =
        parameters.torus.reduce(message * parameters.step() + error[0] - dot(words, dimension));
    error[0] = 0;
    NoiseTerms noise = NoiseTerms.source(words, parameters.noise.fresh);
    return new TfheCiphertext(parameters, fingerprint, words, seed, 0, largest, noise);
  }

  int decrypt(TfheCiphertext ciphertext) {
    long step = parameters.step(),
        raised = phase(ciphertext) - ciphertext.smallest() * step + step / 2;
    long above = parameters.torus.reduce(raised) >>> Long.numberOfTrailingZeros(step);
    if (above > ciphertext.largest() - ciphertext.smallest()) {
      throw new IllegalArgumentException(
          "the ciphertext decrypts outside its range, so it is damaged");
    }
    return ciphertext.smallest() + (int) above;
  }

  private long phase(TfheCiphertext ciphertext) {
    long[] words = ciphertext.require(parameters, fingerprint).words;
    return words[words.length - 1] + dot(words, words.length - 1);
  }

  /** The first entries of a mask times the key, modulo 2^64. */
  long dot(long[] mask, int length) {
    long[] key = bits();
    long sum = 0;
    for (int i = 0; i < length; i++) {
      sum += mask[i] * key[i];
    }
    return sum;
  }

  /** The noise whose deviation is this fraction of the torus. */
  Distribution gaussian(double deviation) {
    return Distribution.gaussian(Math.scalb(deviation, parameters.set.modulusBits));
  }

  long[] bits() {
    if (closed) {
      throw new IllegalStateException("the secret key is closed");
    }
    return bits;
  }

  /** Writes the secret in the clear, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    long[] key = bits();
    Header.write(out, Header.Kind.TFHE_SECRET_KEY, fields -> {
      fields.putLong(parameters.fingerprint()).putLong(fingerprint);
      for (int i = 0; i < key.length; i += Byte.SIZE) {
        long packed = 0;
        for (int j = 0; j < Byte.SIZE; j++) {
          packed |= key[i + j] << j;
        }
        fields.put((byte) packed);
      }
    });
  }

  static TfheSecretKey read(InputStream in, TfheParameters parameters) throws IOException {
    return Header.read(in, Header.Kind.TFHE_SECRET_KEY, fields -> {
      parameters.require("the stored secret key", fields.getLong());
      long fingerprint = fields.getLong();
      long[] bits = new long[parameters.longDimension()];
      for (int i = 0; i < bits.length; i += Byte.SIZE) {
        byte packed = fields.get();
        for (int j = 0; j < Byte.SIZE; j++) {
          bits[i + j] = (packed >> j) & 1;
        }
      }
      int size = parameters.set.lwe.blockSize();
      for (int i = 0; i < parameters.lweDimension(); i += size) {
        if (Arrays.stream(bits, i, i + size).sum() > 1) {
          throw new IllegalArgumentException("the stored secret key is not block binary");
        }
      }
      return new TfheSecretKey(parameters, fingerprint, bits);
    });
  }

  /** Overwrites the secret. Any later use throws. */
  @Override
  public void close() {
    closed = true;
    Arrays.fill(bits, 0);
    Ring.wipeScratch();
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
