package org.polyring.schemes.internal.circuit;

import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.rules.IntegerRules;

/** In BGV a product of two ciphertexts takes a level, as long as there is one. */
public final class BgvLevelling extends IntegerLevelling {
  public BgvLevelling(IntegerRules rules) {
    super(rules);
  }

  @Override
  public Value multiply(Arithmetic on, Value a, Value b) {
    int level = Math.min(a.level(), b.level());
    Value x = lowered(on, a, level), y = a.equals(b) ? x : toLevel(on, b, level);
    if (level > rules.lowestLevel() + 1 && outgrowsTwoPrimes(x, y)) {
      Value quieter = lowered(on, x, level - 1);
      return multiply(on, quieter, x.equals(y) ? quieter : y);
    }
    return on.multiply(x, y, level > rules.lowestLevel() ? level - 1 : level);
  }

  /**
   * Whether two rescales after the product would leave more noise than one before it and one after,
   * as when both operands are products with plain vectors.
   */
  private boolean outgrowsTwoPrimes(Value a, Value b) {
    double product =
        a.noise().peakBits() + b.noise().peakBits() + Bits.of((double) rules.t.value());
    double primes = rules.chain.modulusBits(a.level()) - rules.chain.modulusBits(a.level() - 2);
    return product - primes > rules.model.rounding(2).peakBits();
  }

  @Override
  int lowestProductLevel(Value a) {
    return Math.min(a.level(), rules.lowestLevel());
  }
}
