package org.polyring.schemes.integer;

import java.io.Serial;
import org.polyring.Poly;
import org.polyring.sampling.Noise;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;

/**
 * BGV or BFV. Values go in as any longs, which count modulo t, and come out in [0, t).
 *
 * @param <C> the ciphertexts
 */
@SuppressWarnings("serial") // No field is written: each scheme has a serial form that stands in.
public abstract class IntegerScheme<C extends IntegerCiphertext> extends Scheme<C, long[]> {
  @Serial
  private static final long serialVersionUID = 1;

  /** Takes steps that have no keys. */
  protected IntegerScheme(IntegerSteps<C> steps) {
    super(steps);
  }

  @Override
  public IntegerParameters parameters() {
    return (IntegerParameters) super.parameters();
  }

  @Override
  public abstract IntegerEvaluator<C> evaluator(EvaluationKeys keys);

  @Override
  public abstract IntegerEvaluator<C> evaluator();

  @Override
  public final Plaintext encode(long[] values) {
    return new IntegerPlaintext(parameters(), encoders().fromSlots(values));
  }

  /** Takes up to N values as a polynomial modulo t and X^N + 1, so that products convolve them. */
  public final Plaintext encodeCoefficients(long... coefficients) {
    if (coefficients.length > parameters().degree()) {
      throw new IllegalArgumentException("%d coefficients do not fit degree %d"
          .formatted(coefficients.length, parameters().degree()));
    }
    return new IntegerPlaintext(parameters(), encoders().ring.fromLongs(coefficients));
  }

  @Override
  public final long[] decrypt(C ciphertext, SecretKey key) {
    return decode(phase(ciphertext, ciphertext.level(), key), ciphertext);
  }

  /** The N coefficients of the message. */
  public final long[] decryptCoefficients(C ciphertext, SecretKey key) {
    return message(phase(ciphertext, ciphertext.level(), key), ciphertext).toLongs();
  }

  /**
   * The budget that the noise really leaves, to compare with {@link IntegerCiphertext#noiseBudget}.
   * It depends on the secret, so keep it to the key's owner.
   */
  public final double measureNoiseBudget(C ciphertext, SecretKey key) {
    Poly phase = phase(ciphertext, ciphertext.level(), key);
    double bits =
        Noise.of(phase.multiply(parameters().plaintextModulus(), phase)).bits();
    phase.wipe();
    return parameters().modulusBits(ciphertext.level()) - 1 - bits;
  }

  @Override
  protected final long[] decode(Poly phase, C ciphertext) {
    return encoders().toSlots(message(phase, ciphertext));
  }

  private Poly message(Poly phase, C ciphertext) {
    Poly message = encoders().fromPhase(phase, ciphertext.level(), ciphertext.scale());
    phase.wipe();
    return message;
  }

  private Encoders encoders() {
    return parameters().encoders.get();
  }
}
