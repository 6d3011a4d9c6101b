package org.polyring.schemes.ckks;

import org.polyring.schemes.Evaluator;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.internal.Checks;

/**
 * Computes on CKKS ciphertexts. A product takes one level, unless it is with an integer. Results
 * have the {@link CkksParameters#scale scale of their level}, so a sum takes none. A product of the
 * explicit steps that awaits its rescale gets it where that matters.
 */
public final class CkksEvaluator extends Evaluator<CkksCiphertext, double[]> {
  private final CkksParameters parameters;
  private final CkksSteps steps;

  CkksEvaluator(Ckks scheme, CkksSteps steps) {
    super(scheme, steps);
    this.parameters = steps.parameters();
    this.steps = steps;
  }

  @Override
  public CkksParameters parameters() {
    return parameters;
  }

  @Override
  public CkksSteps steps() {
    return steps;
  }

  /** a + c in every slot. */
  public CkksCiphertext add(CkksCiphertext a, double c) {
    Ckks.requireMagnitude(parameters, Math.abs(c));
    return steps.add(own(a), c, steps.newCiphertext());
  }

  /** a - c in every slot. */
  public CkksCiphertext subtract(CkksCiphertext a, double c) {
    return add(a, -c);
  }

  /** a·c in every slot. It takes a level unless c is an integer. */
  public CkksCiphertext multiply(CkksCiphertext a, double c) {
    if (c == Math.rint(c)) {
      return steps.multiply(a, c, 1, steps.newCiphertext());
    }
    CkksCiphertext x = settled(a);
    CkksCiphertext product = steps.multiply(x, c, partnerScale(x), steps.newCiphertext());
    return steps.rescale(product, product);
  }

  @Override
  public CkksCiphertext multiply(CkksCiphertext a, Plaintext b) {
    CkksCiphertext x = settled(a);
    CkksCiphertext product = steps.multiply(x, b, partnerScale(x), steps.newCiphertext());
    return steps.rescale(product, product);
  }

  @Override
  public CkksCiphertext multiply(CkksCiphertext a, CkksCiphertext b) {
    CkksCiphertext x = settled(a), y = settled(b);
    if (x.level() > y.level()) {
      return multiply(y, x);
    }
    double scale = partnerScale(x);
    CkksCiphertext out = steps.newCiphertext();
    return steps.multiplyAndRescale(
        x, y.level() == x.level() ? y : steps.adjust(y, x.level(), scale, out), out);
  }

  /** A matrix times a. It takes one level, and the keys of {@link CkksMatrix#keyRequest()}. */
  public CkksCiphertext multiply(CkksMatrix matrix, CkksCiphertext a) {
    CkksCiphertext x = settled(a);
    return steps.multiply(matrix, x, partnerScale(x), steps.newCiphertext());
  }

  /**
   * p in every slot, each of which must lie in its interval. It takes {@link Chebyshev#depth}
   * levels, and from degree 2 the key for multiplication.
   */
  public CkksCiphertext evaluate(Chebyshev p, CkksCiphertext a) {
    Ckks.requireMagnitude(parameters, p.magnitude);
    CkksCiphertext x = settled(a);
    int depth = steps.circuits.depth(p, x);
    int level = Circuits.requireLevels(x, depth, parameters.lowestLevel(), p.toString());
    return steps.evaluate(p, x, parameters.scale(level), steps.newCiphertext());
  }

  /**
   * The same values at the fresh level, if they are within the {@link BootstrapParameters#range
   * range}. It needs the keys of {@link org.polyring.schemes.KeyRequest#bootstrapping}.
   */
  public CkksCiphertext bootstrap(CkksCiphertext a) {
    return bootstrapper().bootstrap(a, steps.newCiphertext());
  }

  /**
   * Bootstrapping in stages. The first call under a set of parameters encodes their matrices.
   *
   * @throws IllegalStateException if the heap cannot hold them beside the keys
   */
  public CkksBootstrapper bootstrapper() {
    return new CkksBootstrapper(steps);
  }

  @Override
  public CkksCiphertext toLevel(CkksCiphertext a, int level) {
    Checks.range("level", level, parameters.lowestLevel(), own(a).level());
    if (level == a.level()) {
      return steps.copy(a, steps.newCiphertext());
    }
    return steps.awaitsRescale(a)
        ? toLevel(steps.settle(a), level)
        : steps.adjust(a, level, parameters.scale(level), steps.newCiphertext());
  }

  @Override
  protected Operands<CkksCiphertext> alignTerms(CkksCiphertext a, CkksCiphertext b) {
    if (a.level() == b.level() && steps.isSameScale(a.scale(), b.scale())) {
      return new Operands<>(a, b);
    }
    if (steps.awaitsRescale(a) || steps.awaitsRescale(b)) {
      return alignTerms(settled(a), settled(b));
    }
    if (a.level() > b.level()) {
      return new Operands<>(steps.adjust(a, b.level(), b.scale(), steps.newCiphertext()), b);
    }
    if (a.level() < b.level()) {
      return new Operands<>(a, steps.adjust(b, a.level(), a.scale(), steps.newCiphertext()));
    }
    // Only explicit steps or primes lead here.
    int level = levelBelow(a);
    return new Operands<>(toLevel(a, level), toLevel(b, level));
  }

  /** The ciphertext itself, unless its scale would leave a factor too few bits. */
  private CkksCiphertext settled(CkksCiphertext a) {
    return steps.awaitsRescale(own(a)) ? settled(steps.settle(a)) : a;
  }

  /** The scale of the factor whose product with a, once rescaled, has the scale of its level. */
  private double partnerScale(CkksCiphertext a) {
    return parameters.scale(levelBelow(a)) * parameters.prime(a.level()) / a.scale();
  }

  private int levelBelow(CkksCiphertext a) {
    if (a.level() <= parameters.lowestLevel()) {
      throw new NoiseException("this step takes a level, and all %d are used; raise the depth"
          .formatted(parameters.depth()));
    }
    return a.level() - 1;
  }
}
