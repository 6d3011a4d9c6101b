package org.polyring.schemes.internal.circuit;

import org.polyring.ntt.Modulus;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Scope;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.rules.IntegerRules;

/** What BGV and BFV do alike: going down in level, and aligning the scales of BGV. */
public abstract class IntegerLevelling implements Levelling {
  final IntegerRules rules;

  IntegerLevelling(IntegerRules rules) {
    this.rules = rules;
  }

  /** The level down to which products of a need a rescale each. */
  abstract int lowestProductLevel(Value a);

  @Override
  public final Value multiply(Arithmetic on, Value a, Plain b) {
    return on.multiply(a, b, 1);
  }

  @Override
  public final Value toLevel(Arithmetic on, Value a, int level) {
    Checks.range("level", level, 0, a.level());
    Scope scope = on.scope();
    Value x = a;
    while (x.level() > level) {
      try {
        x = scope.keep(lowered(on, x, x.level() - 1));
      } catch (NoiseException e) {
        throw new NoiseException(e.reason(), "go no lower than level " + x.level());
      }
    }
    return x;
  }

  /** The same within a circuit, whose user has named no level. */
  final Value lowered(Arithmetic on, Value a, int level) {
    double floor = rules.model.rounding(2).peakBits() + 1;
    Scope scope = on.scope();
    Value x = a;
    while (x.level() > level) {
      // Once the noise is that of a rounding, dividing cannot lower it further.
      x = scope.keep(x.noise().peakBits() > floor ? on.rescale(x) : on.dropTo(x, level));
    }
    return x;
  }

  @Override
  public final Terms align(Arithmetic on, Value a, Value b) {
    if (a.level() < b.level()) {
      return align(on, b, a).swapped();
    }
    if (a.level() > b.level()) {
      return new Terms(loweredTo(on, a, b), b);
    }
    if (a.scale() == b.scale()) {
      return new Terms(a, b);
    }
    long scale = commonScale(a, b);
    return new Terms(withScale(on, a, scale), withScale(on, b, scale));
  }

  /** The same values at another scale. The noise grows by up to t/2. */
  public static Value withScale(Arithmetic on, Value a, long scale) {
    return on.sum(a.level(), (double) scale).plus(1, a).value();
  }

  /** At the level and scale of a lower ciphertext. The last rescale hides what the scale costs. */
  private Value loweredTo(Arithmetic on, Value a, Value lower) {
    Value x = lowered(on, a, lower.level());
    if (x.scale() == lower.scale()) {
      return x;
    }
    int above = lower.level() + 1;
    long scale = rules.t.multiply((long) lower.scale(), rules.t.reduce(rules.chain.prime(above)));
    return on.rescale(withScale(on, lowered(on, a, above), scale));
  }

  /**
   * The scale that a reaches by a factor u and b by a factor v, with the least noise. Euclid's
   * algorithm on t and the ratio of the scales passes through all the small pairs.
   */
  private long commonScale(Value a, Value b) {
    Modulus t = rules.t;
    long ratio = (long) rules.ratio(b.scale(), a.scale());
    long best = ratio;
    double least = Double.POSITIVE_INFINITY;
    long previousU = t.value(), previousV = 0;
    for (long u = ratio, v = 1; u != 0; ) {
      double noise = Bits.sum(
          a.noise().deviationBits() + Bits.of((double) t.center(u)),
          b.noise().deviationBits() + Bits.of((double) v));
      if (noise < least && rules.isInvertible(u)) {
        least = noise;
        best = u;
      }
      long nextU = previousU % u, nextV = previousV - previousU / u * v;
      previousU = u;
      previousV = v;
      u = nextU;
      v = nextV;
    }
    return t.multiply(best, (long) a.scale());
  }
}
