package org.polyring.schemes.internal.bootstrap;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.circuit.PowerTree;

/**
 * The primes and scales of the reduction modulo q. All quantities are logarithms.
 *
 * <p>Each value has a least scale, set by how much the rest of the circuit amplifies its noise.
 * Those scales pass the largest fast prime. So a step either drops one prime and lets the scale
 * grow, or drops several and returns to the least. All such choices are tried.
 */
final class ReductionBudget {
  // How far an error in each value moves the result, in root mean square. An error e in cos(t)
  // stands for one of e / sin(t) in t, and the result is the last angle over 2 pi.
  private static final double SERIES_GAIN = Bits.of(1.3);
  private static final double HALF_ANGLE_GAIN = Bits.of(0.45);
  private static final double SINE_GAIN = -Bits.of(2 * Math.PI);

  /** What each doubling of the index takes from the gain of a Chebyshev polynomial. */
  private static final double DOUBLING = Bits.of(3.3);

  /**
   * What all plans have in common.
   *
   * @param used how many primes the stages before have taken
   * @param unit the least scale of a value whose noise reaches the result unamplified
   * @param constantBits the least scale of a coefficient of the series
   */
  record Terms(Supply supply, int used, double unit, double constantBits) {}

  private final Terms terms;

  /** Bit i says that step i saves a prime, and lets its scale grow. */
  private final int growing;

  private final List<Step> steps = new ArrayList<>();

  private ReductionBudget(Terms terms, int growing) {
    this.terms = terms;
    this.growing = growing;
  }

  /**
   * The steps with the fewest limbs: the square, the series, the double angles, and the two of the
   * arcsine.
   *
   * @param input the scale of the cosine's argument u
   * @param sineBits the root mean square of the sine, at most
   * @param rest the bits that later steps drop, less the scale that these leave
   */
  static List<Step> plan(Terms terms, Cosine cosine, double input, double sineBits, double rest) {
    int count = 1 + cosine.depth() + Cosine.DOUBLE_ANGLES + 2;
    return IntStream.range(0, 1 << count)
        .mapToObj(growing -> new ReductionBudget(terms, growing).lay(cosine, input, sineBits))
        .min(Comparator.comparingDouble((ReductionBudget budget) ->
                terms.supply instanceof Supply.Shared ? budget.missingRatioBits(cosine) : 0)
            .thenComparingDouble(budget -> budget.cost(rest)))
        .map(budget -> List.copyOf(budget.steps))
        .orElseThrow();
  }

  /** The limbs of these steps and of what follows them, and as a small fraction their bits. */
  private double cost(double rest) {
    double later = steps.get(steps.size() - 1).scaleBits() + rest;
    return Step.limbs(steps)
        + terms.supply.count(used(), later)
        + (Step.bits(steps) + later) * 1e-6;
  }

  private int used() {
    return terms.used + Step.limbs(steps);
  }

  /**
   * T_(i+j) = 2·T_i·T_j - T_(i-j) rounds the ratio of two scales. Shared primes can leave those of the
   * powers so far apart that it has fewer bits than a constant needs.
   */
  private double missingRatioBits(Cosine cosine) {
    double missing = 0;
    for (int j = 3; j < 1 << (cosine.depth() - 1); j++) {
      int difference = 2 * PowerTree.largerFactor(j) - j;
      if (difference > 0) {
        double product = powerScale(j) + steps.get(PowerTree.powerDepth(j)).bits();
        missing = Math.max(missing, terms.constantBits - (product - powerScale(difference)));
      }
    }
    return Math.ceil(missing);
  }

  private ReductionBudget lay(Cosine cosine, double input, double sineBits) {
    double gain = Bits.of(cosine.reach() * cosine.reach() / 2);
    double scale = input;
    for (int i = 0; i < cosine.depth(); i++) {
      scale = rescale(2 * scale - 1, Math.max(0, gain - i * DOUBLING));
    }
    scale = rescale(leastSumScale(cosine.series(), cosine.depth()), SERIES_GAIN);
    for (int i = Cosine.DOUBLE_ANGLES; i > 0; i--) {
      scale = rescale(2 * scale - 1, i == 1 ? SINE_GAIN : HALF_ANGLE_GAIN);
    }
    double square = rescale(2 * scale, SINE_GAIN + sineBits - Bits.of(6));
    rescale(scale + square + Bits.of(6), SINE_GAIN);
    return this;
  }

  /** Adds the step that rescales a product, and returns the scale that it leaves. */
  private double rescale(double product, double gain) {
    boolean grows = ((growing >> steps.size()) & 1) != 0;
    Step step = terms.supply.rescale(used(), product, terms.unit + gain, grows);
    steps.add(step);
    return step.scaleBits();
  }

  /** The least scale of a tree's sum, at which its constants and its quotients are precise. */
  private double leastSumScale(PowerTree<Double> tree, int depth) {
    double least = 0;
    for (PowerTree.Term<Double> term : tree.terms()) {
      least = Math.max(least, terms.constantBits + powerScale(term.power()));
    }
    for (PowerTree.Product<Double> product : tree.products()) {
      double quotient =
          leastSumScale(product.quotient(), depth - 1) - steps.get(depth - 1).bits();
      least = Math.max(
          least, Math.max(quotient, terms.unit + SERIES_GAIN + 1) + powerScale(product.power()));
    }
    return least;
  }

  private double powerScale(int j) {
    Step step = steps.get(PowerTree.powerDepth(j));
    if (j == 1) {
      return step.scaleBits();
    }
    int larger = PowerTree.largerFactor(j);
    return Math.max(
        step.scaleBits(), powerScale(larger) + powerScale(j - larger) - 1 - step.bits());
  }
}
