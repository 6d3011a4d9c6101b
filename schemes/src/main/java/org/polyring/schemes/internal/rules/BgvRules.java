package org.polyring.schemes.internal.rules;

import java.math.BigInteger;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;
import org.polyring.schemes.internal.chain.Request;

/** The rules of BGV. With the error e of a phase, t·e is the textbook's scale·m + t·noise. */
public final class BgvRules extends IntegerRules {
  private final int depth;

  public BgvRules(Chain chain, Request request, Integers integers) {
    super(chain, new NoiseModel(chain.degree(), request.security()), integers);
    depth = request.depthWithin(chain.topLevel() - firstLevel());
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public int lowestLevel() {
    return chain.topLevel() - depth;
  }

  @Override
  public double requireScale(double scale) {
    if (!(scale >= 1 && (long) scale < t.value() && scale == Math.rint(scale))
        || !isInvertible((long) scale)) {
      throw new IllegalArgumentException(
          "the scale is %s, but must be an invertible residue modulo %d"
              .formatted(scale, t.value()));
    }
    return scale;
  }

  @Override
  public Tensoring tensoring() {
    return new Tensoring(Tensoring.Kind.TIMES_T, t.value());
  }

  @Override
  public BigInteger phaseFactor(int level, double scale) {
    // Then t times the phase is, modulo Q, a small number that is scale·m modulo t.
    BigInteger modulus = BigInteger.valueOf(t.value());
    BigInteger inverse = chain.ring(level).modulus().negate().modInverse(modulus);
    return inverse.multiply(BigInteger.valueOf((long) scale)).mod(modulus);
  }

  @Override
  NoiseEstimate productNoise(Shape a, Shape b) {
    NoiseEstimate x = a.noise(), y = b.noise();
    double deviation = Math.min(x.deviationBits() + y.peakBits(), y.deviationBits() + x.peakBits());
    return new NoiseEstimate(deviation, x.peakBits() + y.peakBits())
        .shift(Bits.of((double) t.value()));
  }

  @Override
  double dividedScale(double scale, int from, int to) {
    long divided = (long) scale;
    for (int level = from; level > to; level--) {
      divided = t.multiply(divided, t.inverse(chain.prime(level)));
    }
    return (double) divided;
  }
}
