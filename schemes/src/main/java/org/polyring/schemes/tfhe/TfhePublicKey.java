package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.polyring.ByteFormat;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.SerialForms;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.tfhe.SharedMasks.Block;

/**
 * With this, anyone can encrypt. It is the compact key of Joye, <i>TFHE public-key encryption
 * revisited</i> (2024): one ring encryption of zero, under the whole GLWE key read as one polynomial.
 * Immutable and thread-safe.
 */
public final class TfhePublicKey implements TfheEncryptionKey, Serializable {
  private static final long serialVersionUID = 1;

  private final transient TfheParameters parameters;
  private final transient long fingerprint;
  private final transient byte[] seed;

  // The phase, body + mask * s, is noise alone.
  private final transient Poly mask;
  private final transient Poly body;

  private TfhePublicKey(TfheParameters parameters, long fingerprint, byte[] seed, Poly body) {
    this.parameters = parameters;
    this.fingerprint = fingerprint;
    this.seed = seed;
    this.body = body;
    mask = Sampler.fromSeed(seed).uniform(body.ring());
  }

  /** The ring of the key and its encryptions. Throws if the set has no public key. */
  static Ring ring(TfheParameters parameters) {
    if (!parameters.set.switchesFirst) {
      throw new IllegalArgumentException(
          "%s has no public key, since its ciphertexts rest under the LWE key; take GATES or UINT4"
              .formatted(parameters));
    }
    return parameters.vectors(parameters.longDimension());
  }

  static TfhePublicKey generate(TfheSecretKey key, Sampler sampler) {
    TfheParameters parameters = key.parameters();
    Ring ring = ring(parameters);
    try (Secret secret = key.borrow()) {
      byte[] seed = sampler.nextSeed();
      Poly s = ring.fromLongs(secret.longKey);
      Poly body =
          noisyProduct(Sampler.fromSeed(seed).uniform(ring).negate(), s, parameters, sampler);
      s.wipe();
      return new TfhePublicKey(parameters, key.fingerprint(), seed, body);
    }
  }

  SharedMasks encrypt(int[] messages, Sampler sampler) {
    List<Block> blocks = new ArrayList<>();
    for (int from = 0, most = parameters.dimension(); from < messages.length; from += most) {
      blocks.add(encryptBlock(messages, from, Math.min(most, messages.length - from), sampler));
    }
    return new SharedMasks(parameters, fingerprint, blocks);
  }

  private Block encryptBlock(int[] messages, int from, int count, Sampler sampler) {
    Poly r = sampler.sample(Distribution.binary(), mask.ring());
    Poly newMask = noisyProduct(mask, r, parameters, sampler);
    Poly newBody = noisyProduct(body, r, parameters, sampler);
    Poly bodies = parameters.vectors(count).zero();
    Arrays.setAll(
        bodies.array(0),
        i -> parameters.torus.reduce(newBody.array(0)[i] + messages[from + i] * parameters.step()));
    r.wipe();
    newBody.wipe();
    return new Block(newMask, bodies);
  }

  private static Poly noisyProduct(
      Poly a, Poly secret, TfheParameters parameters, Sampler sampler) {
    Poly error = sampler.sample(parameters.gaussian(parameters.set.glwe.deviation()), a.ring());
    Poly sum = a.multiply(secret);
    sum.add(error, sum);
    error.wipe();
    return sum;
  }

  @Override
  public TfheParameters parameters() {
    return parameters;
  }

  @Override
  public long fingerprint() {
    return fingerprint;
  }

  /** Writes the body and the seed of the mask, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    Header.write(
        out,
        Header.Kind.TFHE_PUBLIC_KEY,
        fields -> new KeyFields(fingerprint, seed).put(fields, parameters),
        records -> ByteFormat.write(body, records));
  }

  static TfhePublicKey read(InputStream in, TfheParameters parameters) throws IOException {
    return Header.read(
        in,
        Header.Kind.TFHE_PUBLIC_KEY,
        (fields, version) -> KeyFields.get(fields, parameters, "the stored public key"),
        (fields, records) -> new TfhePublicKey(
            parameters,
            fields.fingerprint(),
            fields.seed(),
            ByteFormat.readPoly(records, ring(parameters))));
  }

  private Object writeReplace() {
    return new SerialForm(parameters, this);
  }

  private void readObject(@SuppressWarnings("unused") ObjectInputStream in) throws IOException {
    throw SerialForms.bypassed();
  }

  @Override
  public String toString() {
    return "a public key of secret %016x under %s".formatted(fingerprint, parameters);
  }
}
