package org.polyring.schemes.integer;

import java.math.BigInteger;
import org.polyring.ntt.Modulus;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;

/**
 * Computes on BGV or BFV ciphertexts, modulo t. A result is right, or a step has thrown.
 *
 * @param <C> the ciphertexts
 */
public abstract class IntegerEvaluator<C extends IntegerCiphertext> extends Evaluator<C, long[]> {
  private final IntegerSteps<C> steps;
  private final Modulus t;

  /** For the schemes of this module. */
  protected IntegerEvaluator(IntegerScheme<C> scheme, IntegerSteps<C> steps) {
    super(scheme, steps);
    this.steps = steps;
    this.t = steps.t;
  }

  @Override
  public final IntegerParameters parameters() {
    return steps.parameters();
  }

  @Override
  public final IntegerSteps<C> steps() {
    return steps;
  }

  /** a + c in every slot. */
  public final C add(C a, long c) {
    return steps.add(own(a), c, steps.newCiphertext());
  }

  /** a - c in every slot. */
  public final C subtract(C a, long c) {
    return add(a, -t.reduce(c));
  }

  /** a·c in every slot. */
  public final C multiply(C a, long c) {
    return steps.multiply(a, t.center(t.reduce(c)), steps.newCiphertext());
  }

  @Override
  public final C multiply(C a, Plaintext b) {
    return steps.multiply(a, b, 1, steps.newCiphertext());
  }

  /**
   * A matrix times each of the two rows of a, with the keys of {@link IntegerMatrix#keyRequest()}.
   * It counts as one product towards the depth, and each diagonal towards the additions.
   */
  public final C multiply(IntegerMatrix matrix, C a) {
    return steps.multiply(matrix, a, steps.newCiphertext());
  }

  /**
   * In every slot, the polynomial with these 1 to 4096 coefficients of 1, x, x^2 and so on. The bit
   * length of its degree counts towards the depth.
   */
  public final C evaluate(long[] coefficients, C a) {
    return new PolynomialCircuit<>(this, own(a)).evaluate(coefficients);
  }

  /** The level down to which products of a need a rescale each: its own in BFV, which needs none. */
  protected int lowestProductLevel(C a) {
    return a.level();
  }

  @Override
  public final C toLevel(C a, int level) {
    Checks.range("level", level, 0, own(a).level());
    return level == a.level() ? steps.copy(a, steps.newCiphertext()) : lowered(a, level);
  }

  /** The ciphertext itself if it is at the level, and otherwise a new one. */
  protected final C lowered(C a, int level) {
    double floor = parameters().noiseModel().rounding(2).peakBits() + 1;
    C out = steps.newCiphertext();
    C x = a;
    while (x.level() > level) {
      // Once the noise is that of a rounding, dividing cannot lower it further.
      x = x.noise().peakBits() > floor ? steps.rescale(x, out) : steps.dropToLevel(x, level, out);
    }
    return x;
  }

  @Override
  protected final Operands<C> alignTerms(C a, C b) {
    if (a.level() > b.level()) {
      return new Operands<>(loweredTo(a, b), b);
    }
    if (a.level() < b.level()) {
      return new Operands<>(a, loweredTo(b, a));
    }
    if (a.scale() == b.scale()) {
      return new Operands<>(a, b);
    }
    long scale = commonScale(a, b);
    return new Operands<>(
        steps.withScale(a, scale, steps.newCiphertext()),
        steps.withScale(b, scale, steps.newCiphertext()));
  }

  /** At the level and scale of a lower ciphertext. The last rescale hides what the scale costs. */
  private C loweredTo(C a, C lower) {
    C x = lowered(a, lower.level());
    if (x.scale() == lower.scale()) {
      return x;
    }
    long prime = t.reduce(parameters().prime(lower.level() + 1));
    steps.withScale(lowered(a, lower.level() + 1), t.multiply((long) lower.scale(), prime), x);
    return steps.rescale(x, x);
  }

  /**
   * The scale that a reaches by a factor u and b by a factor v, with the least noise. Euclid's
   * algorithm on t and the ratio of the scales passes through all the small pairs.
   */
  private long commonScale(C a, C b) {
    long ratio = t.multiply((long) b.scale(), t.inverse((long) a.scale()));
    long best = ratio;
    double least = Double.POSITIVE_INFINITY;
    long previousU = t.value(), previousV = 0;
    for (long u = ratio, v = 1; u != 0; ) {
      double noise = Bits.sum(
          a.noise().deviationBits() + Bits.of((double) t.center(u)),
          b.noise().deviationBits() + Bits.of((double) v));
      if (noise < least
          && BigInteger.valueOf(u).gcd(BigInteger.valueOf(t.value())).bitLength() == 1) {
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
