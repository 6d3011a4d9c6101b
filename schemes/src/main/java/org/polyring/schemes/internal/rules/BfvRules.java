package org.polyring.schemes.internal.rules;

import java.math.BigInteger;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;
import org.polyring.schemes.internal.chain.Request;

/** The rules of BFV, whose product is taken over the integers and then scaled by t/Q. */
public final class BfvRules extends IntegerRules {
  private final int lowestLevel;
  private final int depth;

  public BfvRules(Chain chain, Request request, Integers integers) {
    super(chain, new NoiseModel(chain.degree(), request.security()), integers);
    lowestLevel = firstLevel();
    int squarings = 0;
    NoiseEstimate noise = squared(model.fresh());
    for (; squarings < Request.MAX_PRIMES - 1 && holds(noise, chain.topLevel()); squarings++) {
      noise = squared(noise);
    }
    depth = request.depthWithin(squarings);
  }

  private NoiseEstimate squared(NoiseEstimate noise) {
    return timesOperand(noise, 2, model, t.value()).shift(1);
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
  public static NoiseEstimate timesOperand(
      NoiseEstimate noise, int size, NoiseModel model, long t) {
    NoiseEstimate factor = model.rounding(size);
    double slot = factor.deviationBits() + Bits.of((double) model.degree()) / 2;
    double excess = spread(noise) - spread(factor);
    double correlation = excess > 0 ? 2 + excess / 3 : 2;
    double growth = Math.min(slot + Bits.of(correlation), factor.peakBits() - 1.4);
    return new NoiseEstimate(noise.deviationBits() + growth, noise.peakBits() + factor.peakBits())
        .shift(Bits.of((double) t));
  }

  private static double spread(NoiseEstimate noise) {
    return noise.peakBits() - noise.deviationBits();
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public int lowestLevel() {
    return lowestLevel;
  }

  @Override
  public double requireScale(double scale) {
    if (scale != 1) {
      throw new IllegalArgumentException("the scale is " + scale + ", but in BFV it is always 1");
    }
    return scale;
  }

  @Override
  public Tensoring tensoring() {
    return new Tensoring(Tensoring.Kind.TIMES_T_OVER_Q, t.value());
  }

  @Override
  public BigInteger phaseFactor(int level, double scale) {
    return BigInteger.ONE;
  }

  @Override
  NoiseEstimate productNoise(Shape a, Shape b) {
    return timesOperand(a.noise(), b.size(), model, t.value())
        .plus(timesOperand(b.noise(), a.size(), model, t.value()))
        .plusIndependent(model.rounding(a.size() + b.size() - 1));
  }

  @Override
  double dividedScale(double scale, int from, int to) {
    return 1;
  }
}
