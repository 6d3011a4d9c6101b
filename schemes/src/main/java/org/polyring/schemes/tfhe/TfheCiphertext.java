package org.polyring.schemes.tfhe;

import java.util.Arrays;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.Fingerprints;

/**
 * An LWE ciphertext of one small integer. In the clear it carries the range that the integer can
 * have, and an estimate of its noise. Immutable and thread-safe.
 */
public final class TfheCiphertext {
  private static final byte[] NO_SEED = {};

  /** The mask a, then the body b. The phase is b plus a times the key. */
  final long[] words;

  final NoiseTerms noise;
  private final TfheParameters parameters;
  private final long fingerprint;
  private final int smallest;
  private final int largest;

  /** What the mask was drawn from, or nothing. */
  private final byte[] seed;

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
          "the result may be from %d to %d, but a ciphertext tells only %d neighbouring ints apart; bootstrap first, or take more message bits"
              .formatted(smallest, largest, period));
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

  /** The standard deviation of its noise by the formula, as a fraction of the torus. */
  public double noise() {
    return Math.sqrt(noise.variance());
  }

  boolean isWithin(int low, int high) {
    return low <= smallest && largest <= high;
  }

  /** The same words, where the caller knows the range better. */
  TfheCiphertext narrowed(int low, int high) {
    return new TfheCiphertext(parameters, fingerprint, words, low, high, noise);
  }

  /** Throws unless it belongs to this secret key. */
  TfheCiphertext require(TfheParameters expected, long secret) {
    expected.require("the ciphertext", parameters.fingerprint());
    Fingerprints.require("the ciphertext belongs to the secret key", fingerprint, secret);
    return this;
  }

  @Override
  public String toString() {
    return "a ciphertext from %d to %d under %s".formatted(smallest, largest, parameters);
  }
}
