package org.polyring.schemes.bfv;

import org.polyring.schemes.integer.IntegerEvaluator;
import org.polyring.schemes.internal.Bits;

/** Computes on BFV ciphertexts. A product drops the primes that hold nothing but noise. */
public final class BfvEvaluator extends IntegerEvaluator<BfvCiphertext> {
  /** If the noise stays this far above that of a key switch, a rescale costs no budget. */
  private static final int MARGIN_BITS = 6;

  BfvEvaluator(Bfv scheme, BfvSteps steps) {
    super(scheme, steps);
  }

  @Override
  public BfvCiphertext multiply(BfvCiphertext a, BfvCiphertext b) {
    int level = Math.min(own(a).level(), own(b).level());
    BfvCiphertext product = steps()
        .multiplyAndRelinearize(lowered(a, level), lowered(b, level), steps().newCiphertext());
    while (product.level() > parameters().lowestLevel() && lastPrimeIsNoise(product)) {
      steps().rescale(product, product);
    }
    return product;
  }

  private boolean lastPrimeIsNoise(BfvCiphertext a) {
    double rest = a.noise().deviationBits() - Bits.of((double) parameters().prime(a.level()));
    return rest > parameters().keySwitchNoise(a.level() - 1).deviationBits() + MARGIN_BITS;
  }
}
