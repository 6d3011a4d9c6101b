package org.polyring.schemes.integer;

import java.math.BigInteger;
import org.polyring.ntt.Modulus;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Steps;
import org.polyring.schemes.internal.Bits;

/**
 * The explicit steps of BGV and BFV.
 *
 * @param <C> the ciphertexts
 */
public abstract class IntegerSteps<C extends IntegerCiphertext> extends Steps<C> {
  private final IntegerParameters parameters;
  private final MatrixProduct matrices;
  final Modulus t;

  /** For the schemes of this module. */
  protected IntegerSteps(IntegerParameters parameters, EvaluationKeys keys) {
    super(parameters, keys);
    this.parameters = parameters;
    this.matrices = new MatrixProduct(parameters, keys);
    this.t = Modulus.of(parameters.plaintextModulus());
  }

  @Override
  public final IntegerParameters parameters() {
    return parameters;
  }

  /** a + c in every slot. */
  public final C add(C a, long c, C out) {
    BigInteger modulus = BigInteger.valueOf(t.value());
    BigInteger m = parameters.phaseFactor(a.level(), a.scale()).multiply(BigInteger.valueOf(c));
    BigInteger q = parameters.ring(a.level()).modulus();
    BigInteger phase = m.mod(modulus).multiply(q).add(modulus.shiftRight(1)).divide(modulus);
    return add(a, phase, a.noise().plus(new NoiseEstimate(-1, -1)), out);
  }

  /** A matrix times each row of a, at the same level and scale. */
  public final C multiply(IntegerMatrix matrix, C a, C out) {
    return matrices.apply(this, matrix, a, out);
  }

  /** The same values at another scale, which is 1 in BFV. The noise grows by up to t/2. */
  public final C withScale(C a, long scale, C out) {
    parameters.checkScale((double) scale);
    long factor = t.center(t.multiply(scale, t.inverse((long) a.scale())));
    NoiseEstimate noise = a.noise().shift(Bits.of((double) factor));
    return multiply(a, BigInteger.valueOf(factor), (double) scale, noise, out);
  }

  @Override
  protected final NoiseEstimate messageNoise(double scale) {
    return IntegerPlaintext.rounding(parameters.degree());
  }

  @Override
  protected final double productScale(double a, double b) {
    return (double) t.multiply((long) a, (long) b);
  }

  @Override
  protected final NoiseEstimate checkNoise(NoiseEstimate noise, int level, double scale) {
    double budget = parameters.noiseBudget(noise, level);
    if (budget <= 0) {
      throw new NoiseException(
          "this step would overdraw the noise budget at level %d by %d bits; raise the depth, now %d, or for long sums the additions, or for flooding the reserveBits"
              .formatted(level, 1 + (int) -budget, parameters.depth()));
    }
    return noise;
  }
}
