package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.polyring.ByteFormat;
import org.polyring.internal.SerialForms;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.Header;

/**
 * An LWE ciphertext of one small integer. In the clear it carries the range that the integer can
 * have, and an estimate of its noise. Immutable and thread-safe.
 */
public final class TfheCiphertext implements Serializable {
  private static final long serialVersionUID = 1;
  private static final byte[] NO_SEED = {};

  /** The mask a, then the body b. The phase is b plus a times the key. */
  final transient long[] words;

  final transient NoiseTerms noise;
  private final transient TfheParameters parameters;
  private final transient long fingerprint;
  private final transient int smallest;
  private final transient int largest;

  /** What the mask was drawn from, or nothing. */
  private final transient byte[] seed;

  TfheCiphertext(
      TfheParameters parameters,
      long fingerprint,
      long[] words,
      byte[] seed,
      long smallest,
      long largest,
      NoiseTerms noise) {
    int period = 2 * parameters.messageModulus();
    if (largest - smallest >= period || (int) smallest != smallest || (int) largest != largest) {
      throw new NoiseException(
          "the result may be from %d to %d, but a ciphertext tells only %d neighbouring ints apart; narrow an operand with a lower bound or a table%s"
              .formatted(smallest, largest, period, parameters.orWiderMessages()));
    }
    if (!parameters.noise.survives(noise.variance(), parameters.margin())) {
      throw new NoiseException(
          "the result would be too noisy to decrypt; bootstrap an operand first");
    }
    this.parameters = parameters;
    this.fingerprint = fingerprint;
    this.words = words;
    this.seed = seed;
    this.smallest = (int) smallest;
    this.largest = (int) largest;
    this.noise = noise;
  }

  TfheCiphertext(
      TfheParameters parameters,
      long fingerprint,
      long[] words,
      long smallest,
      long largest,
      NoiseTerms noise) {
    this(parameters, fingerprint, words, NO_SEED, smallest, largest, noise);
  }

  /** The mask that a seed stands for, with a body of zero. */
  static long[] expand(TfheParameters parameters, byte[] seed) {
    int dimension = parameters.dimension();
    return Arrays.copyOf(Sampler.fromSeed(seed).uniform(parameters.ring, dimension), dimension + 1);
  }

  /** The parameters that it was made under. */
  public TfheParameters parameters() {
    return parameters;
  }

  /** The fingerprint of its secret key. */
  public long fingerprint() {
    return fingerprint;
  }

  /** The smallest value that it can hold. */
  public int smallest() {
    return smallest;
  }

  /** The largest value that it can hold. */
  public int largest() {
    return largest;
  }

  /**
   * The standard deviation of its noise by the formula, as a fraction of the torus.
   *
   * <p>Let ℓ be the block size of the LWE key, which is 1 for uniform bits. That key has h = n/(ℓ +
   * 1) ones. The GLWE key has r bits of its own: kN, or kN - n if it begins with the LWE key. Let w
   * be one more than its number of ones. For a gadget with base B and l levels, D = (B² + 2)/12 and
   * R = B^(-2l)/12. Each source of noise has its own gadget and key deviation σ, and these
   * variances:
   *
   * <ul>
   *   <li>A blind rotation: n(k + 1)lND(σ² + wF) + hwR, doubled if ℓ is above 1. F =
   *       1.5·log2(N)/(12·2^106) is the measured error of the FFT.
   *   <li>A key switch: r(lD + 1/4)σ² + rR/2. It follows the rotation in {@code ORIGINAL} and
   *       {@code TFHE_GO_BINARY}, and precedes it in the other sets.
   *   <li>The switch to the modulus 2N: (h + 1)/(48N²). {@code GATES} and {@code UINT4} take the
   *       mask's expected rounding error out of the body, which lowers that to n/(192N²).
   *   <li>An encryption with the public key: (kN/2 + w)σ². Such encryptions depend on each other,
   *       so their estimate is 128 times this, which covers the longest sum.
   *   <li>Rounding a compact result to b bits: n/(48·4^b).
   * </ul>
   *
   * <p>In a caller's own sums, the results of different bootstraps count as independent. The
   * integer operations do not assume that: they add deviations, and bootstrap an operand first
   * where a sum would be too noisy.
   */
  public double noise() {
    return Math.sqrt(noise.variance());
  }

  boolean isWithin(int low, int high) {
    return low <= smallest && largest <= high;
  }

  /** The same words, where the caller knows their largest value better. */
  TfheCiphertext atMost(int bound) {
    return new TfheCiphertext(parameters, fingerprint, words, smallest, bound, noise);
  }

  /** Throws unless it belongs to this secret key. */
  TfheCiphertext require(TfheParameters expected, long secret) {
    expected.require("the ciphertext", parameters.fingerprint());
    Fingerprints.require("the ciphertext belongs to the secret key", fingerprint, secret);
    return this;
  }

  /** Writes it, and leaves the stream open. A fresh one stores a seed in place of its mask. */
  public void writeTo(OutputStream out) throws IOException {
    Header.write(out, Header.Kind.TFHE_CIPHERTEXT, this::writeHeader, this::writeMask);
  }

  private void writeHeader(ByteBuffer fields) {
    fields
        .putLong(parameters.fingerprint())
        .putLong(fingerprint)
        .putInt(smallest)
        .putInt(largest);
    noise.put(fields);
    fields.putLong(words[parameters.dimension()]).put(seed);
  }

  private void writeMask(OutputStream out) throws IOException {
    if (seed.length == 0) {
      int dimension = parameters.dimension();
      ByteFormat.write(
          parameters.vectors(dimension).fromLongs(Arrays.copyOf(words, dimension)), out);
    }
  }

  static TfheCiphertext read(InputStream in, TfheParameters parameters) throws IOException {
    return Header.read(
        in,
        Header.Kind.TFHE_CIPHERTEXT,
        (fields, version) -> readHeader(fields, parameters),
        TfheCiphertext::readMask);
  }

  private static TfheCiphertext readHeader(ByteBuffer fields, TfheParameters parameters) {
    int dimension = parameters.dimension();
    parameters.require("the stored ciphertext", fields.getLong());
    long fingerprint = fields.getLong();
    int smallest = fields.getInt(), largest = fields.getInt();
    NoiseTerms noise = NoiseTerms.get(fields);
    long body = fields.getLong();
    byte[] seed = new byte[fields.remaining()];
    fields.get(seed);
    long[] words = seed.length == 0 ? new long[dimension + 1] : expand(parameters, seed);
    words[dimension] = parameters.torus.reduce(body);
    if (smallest > largest) {
      throw new IllegalArgumentException("the stored ciphertext's range is empty");
    }
    try {
      return new TfheCiphertext(parameters, fingerprint, words, seed, smallest, largest, noise);
    } catch (NoiseException e) {
      throw new IllegalArgumentException(
          "the stored ciphertext's range or noise is past the limit", e);
    }
  }

  private TfheCiphertext readMask(InputStream in) throws IOException {
    if (seed.length == 0) {
      int dimension = parameters.dimension();
      long[] mask = ByteFormat.readPoly(in, parameters.vectors(dimension)).array(0);
      System.arraycopy(mask, 0, words, 0, dimension);
    }
    return this;
  }

  private Object writeReplace() {
    return new SerialForm(parameters, this);
  }

  private void readObject(@SuppressWarnings("unused") ObjectInputStream in) throws IOException {
    throw SerialForms.bypassed();
  }

  @Override
  public String toString() {
    return "a ciphertext from %d to %d under %s".formatted(smallest, largest, parameters);
  }
}
