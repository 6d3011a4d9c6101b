package org.polyring.schemes.ckks;

import java.io.Serial;
import java.io.Serializable;
import org.polyring.Poly;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.internal.Bits;

/**
 * Approximate arithmetic on encrypted real and complex numbers (Cheon, Kim, Kim and Song,
 * "Homomorphic encryption for arithmetic of approximate numbers", 2017).
 */
@SuppressWarnings("serial") // No field is written: Stored stands in.
public final class Ckks extends Scheme<CkksCiphertext, double[]> {
  @Serial
  private static final long serialVersionUID = 1;

  /** Decryption first tries the few primes that hold the values with twice this much to spare. */
  private static final int SPARE_BITS = 18;

  private final CkksParameters parameters;

  private Ckks(CkksParameters parameters) {
    super(new CkksSteps(parameters, noKeys(parameters)));
    this.parameters = parameters;
  }

  /** The scheme with these parameters. */
  public static Ckks of(CkksParameters parameters) {
    return new Ckks(parameters);
  }

  @Override
  public CkksParameters parameters() {
    return parameters;
  }

  @Override
  public CkksEvaluator evaluator(EvaluationKeys keys) {
    return new CkksEvaluator(this, new CkksSteps(parameters, keys));
  }

  @Override
  public CkksEvaluator evaluator() {
    return evaluator(noKeys(parameters));
  }

  @Override
  public Plaintext encode(double[] values) {
    return new CkksPlaintext(parameters, values.clone(), new double[values.length]);
  }

  /** Takes a copy of complex values for the first slots. The others are zero. */
  public Plaintext encode(double[] real, double[] imaginary) {
    return new CkksPlaintext(parameters, real.clone(), imaginary.clone());
  }

  /**
   * The real parts of all slots. Their errors can give away the secret key, so keep them to its
   * owner: for anyone else there is {@link #decryptForSharing}.
   *
   * @throws NoiseException if the values are seen to have outgrown the modulus
   */
  @Override
  public double[] decrypt(CkksCiphertext ciphertext, SecretKey key) {
    return decryptComplex(ciphertext, key)[0];
  }

  /** As {@link #decrypt}, but returns two arrays: the real parts, and the imaginary parts. */
  public double[][] decryptComplex(CkksCiphertext ciphertext, SecretKey key) {
    double wanted = Bits.of(ciphertext.scale() * parameters.magnitudeBound()) + 2 * SPARE_BITS;
    for (int level = 0; level < Math.min(ciphertext.level(), parameters.topLevel()); level++) {
      if (parameters.modulusBits(level) >= wanted) {
        double[][] slots = slots(phase(ciphertext, level, key), ciphertext);
        if (spareBits(slots, ciphertext, level) > SPARE_BITS) {
          return slots;
        }
        break;
      }
    }
    return checkedSlots(phase(ciphertext, ciphertext.level(), key), ciphertext);
  }

  /**
   * The real parts, with fresh Gaussian noise whose deviation is 2^floodingBits times the bound on
   * the error (Li, Micciancio, Schultz and Sorrell, "Securing approximate homomorphic encryption
   * using differential privacy", 2022). That costs floodingBits + 3 bits of precision.
   *
   * <p>It hides the error only as far as the estimate holds: for a ciphertext that was computed
   * honestly, from inputs of size at most 1. Each further decryption of related ciphertexts wears
   * it down. The manual says how to choose the bits.
   *
   * @throws NoiseException if no precision would be left
   */
  public double[] decryptForSharing(CkksCiphertext ciphertext, SecretKey key, int floodingBits) {
    return decrypt(flooded(ciphertext, floodingBits), key);
  }

  @Override
  protected double[] decode(Poly phase, CkksCiphertext ciphertext) {
    return checkedSlots(phase, ciphertext)[0];
  }

  private double[][] checkedSlots(Poly phase, CkksCiphertext ciphertext) {
    double[][] slots = slots(phase, ciphertext);
    if (!(spareBits(slots, ciphertext, ciphertext.level()) >= 1.5)) {
      throw new NoiseException(
          "the values have outgrown the modulus at level %d; raise magnitudeBound above %s"
              .formatted(ciphertext.level(), parameters.magnitudeBound()));
    }
    return slots;
  }

  private double[][] slots(Poly phase, CkksCiphertext ciphertext) {
    double[][] slots = new double[2][parameters.slotCount()];
    parameters.encoder.get().decode(phase, ciphertext.scale(), slots[0], slots[1]);
    phase.wipe();
    return slots;
  }

  /** How far the Euclidean norm of the phase, which is that of the slots, lies below the modulus. */
  private double spareBits(double[][] slots, CkksCiphertext ciphertext, int level) {
    double squares = 0;
    for (int i = 0; i < slots[0].length; i++) {
      squares += slots[0][i] * slots[0][i] + slots[1][i] * slots[1][i];
    }
    double norm = Bits.of(squares / slots[0].length) / 2 + Bits.of(ciphertext.scale());
    return parameters.modulusBits(level) - norm;
  }

  @Override
  protected Plaintext admit(Plaintext plaintext) {
    if (plaintext instanceof CkksPlaintext values) {
      requireMagnitude(parameters, values.magnitude());
    }
    return plaintext;
  }

  static void requireMagnitude(CkksParameters parameters, double magnitude) {
    if (magnitude > parameters.magnitudeBound()) {
      throw new IllegalArgumentException(
          "a value is larger than the magnitudeBound of %s; raise that, or scale the values down"
              .formatted(parameters.magnitudeBound()));
    }
  }

  @Serial
  private Object writeReplace() {
    return new Stored(parameters);
  }

  private record Stored(CkksParameters parameters) implements Serializable {
    @Serial
    private Object readResolve() {
      return of(parameters);
    }
  }
}
