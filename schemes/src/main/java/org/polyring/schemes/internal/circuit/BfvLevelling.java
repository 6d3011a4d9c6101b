package org.polyring.schemes.internal.circuit;

import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.rules.IntegerRules;

/** In BFV a product needs no rescale, but drops the primes that hold nothing but noise. */
public final class BfvLevelling extends IntegerLevelling {
  /** If the noise stays this far above that of a key switch, a rescale costs no budget. */
  private static final int MARGIN_BITS = 6;

  public BfvLevelling(IntegerRules rules) {
    super(rules);
  }

  @Override
  public Value multiply(Arithmetic on, Value a, Value b) {
    int level = Math.min(a.level(), b.level());
    Value product = on.multiply(lowered(on, a, level), toLevel(on, b, level), level);
    while (product.level() > rules.lowestLevel() && lastPrimeIsNoise(product)) {
      product = on.rescale(product);
    }
    return product;
  }

  private boolean lastPrimeIsNoise(Value a) {
    double rest = a.noise().deviationBits() - Bits.of((double) rules.chain.prime(a.level()));
    return rest > rules.keySwitchNoise(a.level() - 1).deviationBits() + MARGIN_BITS;
  }

  @Override
  int lowestProductLevel(Value a) {
    return a.level();
  }
}
