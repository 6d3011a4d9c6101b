package org.polyring.schemes.bfv;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.Serial;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.polyring.rns.TensorProduct;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.NoiseModel;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Revival;

/** The parameters of BFV. The primes are all alike, and together hold the noise of the depth. */
@SuppressWarnings("serial") // No field is written: Stored stands in.
public final class BfvParameters extends IntegerParameters {
  @Serial
  private static final long serialVersionUID = 1;

  private final int depth;
  private final Map<Integer, TensorProduct> products = new ConcurrentHashMap<>();

  private BfvParameters(Builder builder) {
    super(builder);
    int squarings = 0;
    NoiseEstimate noise = squared(noiseModel().fresh());
    for (; squarings < 127 && holds(noise, topLevel()); squarings++) {
      noise = squared(noise);
    }
    depth = depthWithin(builder, squarings);
  }

  private NoiseEstimate squared(NoiseEstimate noise) {
    return timesOperand(noise, 2, noiseModel(), degree(), plaintextModulus()).shift(1);
  }

  /**
   * What becomes of one operand's noise in a product: it meets t·(c0 + c1·s + ...)/Q of the other,
   * which is t times a rounding error.
   *
   * <p>Both contain s, and may contain one mask, so they are not independent. The k-th product in a
   * row grows the deviation up to k + 1 times more than independence would, until the noise sits in
   * the few slots where the factor is largest. Each product lifts the peak about three bits further
   * above the deviation, which tells k.
   */
  static NoiseEstimate timesOperand(
      NoiseEstimate noise, int size, NoiseModel model, int degree, long t) {
    NoiseEstimate factor = model.rounding(size);
    double slot = factor.deviationBits() + Bits.of((double) degree) / 2;
    double excess = spread(noise) - spread(factor);
    double correlation = excess > 0 ? 2 + excess / 3 : 2;
    double growth = Math.min(slot + Bits.of(correlation), factor.peakBits() - 1.4);
    return new NoiseEstimate(noise.deviationBits() + growth, noise.peakBits() + factor.peakBits())
        .shift(Bits.of((double) t));
  }

  private static double spread(NoiseEstimate noise) {
    return noise.peakBits() - noise.deviationBits();
  }

  TensorProduct product(int level) {
    return products.computeIfAbsent(level, l -> TensorProduct.of(ring(l), plaintextRing()));
  }

  /** A builder for depth 1, t = 65537 and 128-bit security. */
  public static Builder builder() {
    return new Builder();
  }

  /** Reads what {@link #writeTo} wrote, and checks its security again. */
  public static BfvParameters read(InputStream in) throws IOException {
    return readSecure(builder(), in);
  }

  /** As {@link #read}, but also accepts insecure parameters. */
  public static BfvParameters readInsecure(InputStream in) throws IOException {
    return readAny(builder(), in);
  }

  /** Equal parameters whose operations share their limbs with an executor. */
  public BfvParameters withExecutor(Executor executor) {
    return copy(builder().executor(executor));
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  protected BigInteger phaseFactor(int level, double scale) {
    return BigInteger.ONE;
  }

  @Override
  protected void requireScale(double scale) {
    if (scale != 1) {
      throw new IllegalArgumentException("the scale is " + scale + ", but in BFV it is always 1");
    }
  }

  @Override
  protected BfvCiphertext newCiphertext() {
    return new BfvCiphertext(this);
  }

  @Serial
  private Object writeReplace() {
    return new Stored(toBytes());
  }

  private static final class Stored implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    private static final Revival REVIVAL = new Revival(BfvParameters::readInsecure);

    private final byte[] bytes;

    Stored(byte[] bytes) {
      this.bytes = bytes;
    }

    @Serial
    private Object readResolve() throws InvalidObjectException {
      return REVIVAL.revive(bytes);
    }
  }

  /** Chooses the parameters of BFV. */
  public static final class Builder extends IntegerParameters.Builder<Builder, BfvParameters> {
    private Builder() {
      super("BFV", 60);
    }

    @Override
    protected long[] primesFor(int degree, long[] excluded) {
      NoiseModel model = noiseModel(degree);
      NoiseEstimate noise = model.fresh().shift(1);
      for (int i = 0; i < depthOr(1); i++) {
        noise = timesOperand(noise, 2, model, degree, plaintextModulus()).shift(1 + additionBits());
      }
      return primesToHold(noise, degree, excluded);
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected BfvParameters create() {
      return new BfvParameters(this);
    }
  }
}
