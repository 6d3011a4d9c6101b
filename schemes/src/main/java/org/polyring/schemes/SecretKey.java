package org.polyring.schemes;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.Header;

/**
 * The key that decrypts, and makes all the others: a polynomial with coefficients -1, 0 and 1.
 *
 * <p>Thread-safe until it is closed, which wipes it. Its bytes and its serialized form hold the
 * secret in the clear.
 */
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public final class SecretKey implements AutoCloseable, Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  private final RlweParameters parameters;
  private final long fingerprint;
  private final long[] coefficients;

  /** The secret modulo Q·P. */
  private final NttPoly secret;

  private volatile @Nullable PublicKey publicKey;
  private volatile boolean closed;

  private SecretKey(RlweParameters parameters, long fingerprint, long[] coefficients) {
    this.parameters = parameters;
    this.fingerprint = fingerprint;
    this.coefficients = coefficients;
    Ring ring = parameters.keySwitch(parameters.topLevel()).keyRing();
    secret = Encryption.consume(ring.fromLongs(coefficients), ring.zeroNtt());
  }

  static SecretKey generate(RlweParameters parameters) {
    try (Sampler sampler = Sampler.create()) {
      long name = ByteBuffer.wrap(sampler.nextSeed()).getLong();
      return new SecretKey(
          parameters, name, sampler.sample(NoiseModel.SECRET, parameters.degree()));
    }
  }

  /** The parameters. */
  public RlweParameters parameters() {
    return parameters;
  }

  /** The name that the other keys and all ciphertexts carry. It is random, and reveals nothing. */
  public long fingerprint() {
    return fingerprint;
  }

  /** The public key, which is made on first use. */
  public PublicKey publicKey() {
    requireOpen();
    PublicKey known = publicKey;
    if (known == null) {
      try (Sampler sampler = Sampler.create()) {
        byte[] seed = sampler.nextSeed();
        known = new PublicKey(parameters, fingerprint, seed, publicKeyBody(seed, sampler));
      }
      publicKey = known;
    }
    return known;
  }

  /** e - a·s, for the a of a seed. */
  NttPoly publicKeyBody(byte[] seed, Sampler sampler) {
    Ring ring = parameters.encryption.get().publicKeyRing();
    NttPoly error = Encryption.error(ring, sampler);
    return Encryption.mask(seed, ring).multiplySubtract(in(ring), error, error);
  }

  /**
   * Makes the keys of a request.
   *
   * @throws IllegalStateException before any work, if they would not fit the heap
   */
  public EvaluationKeys evaluationKeys(KeyRequest request) {
    return evaluationKeys(request, fraction -> {});
  }

  /** As {@link #evaluationKeys(KeyRequest)}, and reports the fraction done, from 0 to 1. */
  public EvaluationKeys evaluationKeys(KeyRequest request, DoubleConsumer progress) {
    requireOpen();
    SortedMap<Integer, Integer> levels = request.levels(parameters);
    long total = parameters.keyBytes(request);
    EvaluationKeys.requireRoom(levels.size(), total);
    progress.accept(0);
    SortedMap<Integer, SwitchingKey> keys = new TreeMap<>();
    try (Sampler sampler = Sampler.create()) {
      long done = 0;
      for (Map.Entry<Integer, Integer> entry : levels.entrySet()) {
        keys.put(entry.getKey(), switchingKey(entry.getKey(), entry.getValue(), sampler));
        done += parameters.keyBytes(KeyRequest.multiplication().atLevel(entry.getValue()));
        if (done < total) {
          progress.accept((double) done / total);
        }
      }
      List<SwitchingKey> extra =
          request.hasBootstrapping() ? bootstrappingKeys(sampler) : List.of();
      requireOpen(); // Keys that a close has overtaken belong to no secret.
      progress.accept(1);
      return new EvaluationKeys(parameters, fingerprint, keys, extra);
    }
  }

  private SwitchingKey switchingKey(int g, int level, Sampler sampler) {
    KeySwitch plan = parameters.keySwitch(level);
    NttPoly s = in(plan.extendedRing());
    if (g != KeyRequest.RELINEARIZATION) {
      return SwitchingKey.generateGalois(plan, s, g, sampler, NoiseModel.ERROR);
    }
    NttPoly square = s.multiply(s);
    SwitchingKey key = SwitchingKey.generate(plan, square, s, sampler, NoiseModel.ERROR);
    square.wipe();
    return key;
  }

  private List<SwitchingKey> bootstrappingKeys(Sampler sampler) {
    Poly copy = secret.ring().fromLongs(coefficients);
    try {
      return parameters.bootstrappingKeys(copy, sampler, NoiseModel.ERROR);
    } finally {
      copy.wipe();
    }
  }

  /**
   * c0 + c1·s + ..., for experiments. With the ciphertext it gives away the secret: show it to no
   * one.
   */
  public Poly phase(Ciphertext ciphertext) {
    return phase(ciphertext, ciphertext.level());
  }

  /** The phase modulo the primes up to a level. */
  Poly phase(Ciphertext ciphertext, int level) {
    parameters.requireOwn("the ciphertext", ciphertext.parameters());
    Fingerprints.common(fingerprint, ciphertext.fingerprint());
    Ring ring = parameters.ring(level);
    List<NttPoly> c = ciphertext.polynomials();
    NttPoly s = in(ring);
    NttPoly sum = ring.zeroNtt();
    NttPoly high = c.get(c.size() - 1).restrict(ring);
    for (int i = c.size() - 2; i >= 0; i--) {
      high = high.multiplyAdd(s, c.get(i).restrict(ring), sum);
    }
    Poly phase = sum.toCoefficients();
    sum.wipe();
    return phase;
  }

  /** A view of the secret in a ring with some of the primes. */
  NttPoly in(Ring ring) {
    requireOpen();
    return secret.restrict(ring);
  }

  /** Writes this key in the clear, and neither flushes nor closes the stream. */
  public void writeTo(OutputStream out) throws IOException {
    requireOpen();
    Header.write(out, Header.Kind.SECRET_KEY, fields -> fields
        .putLong(parameters.fingerprint())
        .putLong(fingerprint));
    Poly packed = ternaryRing(parameters).fromLongs(coefficients);
    try {
      ByteFormat.write(packed, out);
    } finally {
      packed.wipe();
    }
  }

  static SecretKey read(InputStream in, RlweParameters parameters) throws IOException {
    long fingerprint = Header.read(in, Header.Kind.SECRET_KEY, fields -> {
      parameters.requireOwn("the secret key", fields);
      return fields.getLong();
    });
    Poly packed = ByteFormat.readPoly(in, ternaryRing(parameters));
    SecretKey key = new SecretKey(parameters, fingerprint, packed.toCenteredLongs());
    packed.wipe();
    return key;
  }

  private static Ring ternaryRing(RlweParameters parameters) {
    return Ring.negacyclic(parameters.degree(), 3);
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the secret key is closed");
    }
  }

  /** Wipes the secret and the engine's working memory. The keys made from it stay valid. */
  @Override
  public void close() {
    closed = true;
    Arrays.fill(coefficients, 0);
    secret.wipe();
    Ring.wipeScratch();
  }

  @Serial
  private Object writeReplace() {
    return new SerialForm(parameters, this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForm.bypassed();
  }

  /** Names the key, and never shows a coefficient. */
  @Override
  public String toString() {
    return String.format(Locale.ROOT, "secret key %016x under %s", fingerprint, parameters);
  }
}
