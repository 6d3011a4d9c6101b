package org.polyring.schemes.bgv;

import org.polyring.schemes.integer.IntegerEvaluator;
import org.polyring.schemes.internal.Bits;

/** Computes on BGV ciphertexts. A product of two takes a level, as long as there is one. */
public final class BgvEvaluator extends IntegerEvaluator<BgvCiphertext> {
  BgvEvaluator(Bgv scheme, BgvSteps steps) {
    super(scheme, steps);
  }

  @Override
  public BgvCiphertext multiply(BgvCiphertext a, BgvCiphertext b) {
    int level = Math.min(own(a).level(), own(b).level());
    BgvCiphertext x = lowered(a, level);
    BgvCiphertext y = b == a ? x : lowered(b, level);
    if (level <= parameters().lowestLevel()) {
      return steps().multiplyAndRelinearize(x, y, steps().newCiphertext());
    }
    if (level > parameters().lowestLevel() + 1 && outgrowsTwoPrimes(x, y)) {
      BgvCiphertext quieter = lowered(x, level - 1);
      return multiply(quieter, y == x ? quieter : y);
    }
    return steps().multiplyAndRescale(x, y, steps().newCiphertext());
  }

  @Override
  protected int lowestProductLevel(BgvCiphertext a) {
    return Math.min(a.level(), parameters().lowestLevel());
  }

  /**
   * Whether two rescales after the product would leave more noise than one before it and one after,
   * as when both operands are products with plain vectors.
   */
  private boolean outgrowsTwoPrimes(BgvCiphertext a, BgvCiphertext b) {
    double product = a.noise().peakBits()
        + b.noise().peakBits()
        + Bits.of((double) parameters().plaintextModulus());
    double primes = parameters().modulusBits(a.level()) - parameters().modulusBits(a.level() - 2);
    return product - primes > parameters().noiseModel().rounding(2).peakBits();
  }
}
