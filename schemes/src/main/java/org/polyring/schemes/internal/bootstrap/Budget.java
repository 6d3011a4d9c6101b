package org.polyring.schemes.internal.bootstrap;

import static org.polyring.schemes.internal.keys.Encapsulation.SPARSE_WEIGHT;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.internal.Bits;

/**
 * What a bootstrap needs of the modulus, worked out from its {@link Target}. The package's page
 * gives the reasoning. Names that end in Bits are logarithms. Immutable.
 */
final class Budget {
  /** About ten roundings share the error, so each gets a third of its deviation. */
  private static final double SHARE_BITS = 1.5;

  /** Packing both halves into one ciphertext doubles the diagonals' length and the sums at the end. */
  private static final double PACKING_BITS = 1;

  /** A rounded constant errs alike in every coefficient, and that adds up in one slot. */
  private static final double BIAS_BITS = 5;

  final Goal goal;
  final Target target;

  /** The largest multiple of the lowest modulus that the reduction removes. */
  final int overflow;

  final Cosine cosine;
  final List<DftFactor> factors;

  /** The integer by which the raised ciphertext is multiplied, to stand clear of later noise. */
  final long boost;

  final List<Step> toSlots;
  final List<Step> reduction;
  final List<Step> toCoefficients;

  private final Supply supply;

  Budget(Goal goal, Supply supply) {
    this.goal = goal;
    this.supply = supply;
    target = Target.of(goal);
    overflow = Overflow.bound(2 * goal.slots(), SPARSE_WEIGHT, message(), goal.probability());
    cosine = Cosine.of(overflow + message(), reductionBits() + 3);
    factors = DftFactor.of(goal.slots());
    boost = 1L << (int) Math.max(0, Math.ceil(unitBits() + 1 - raisedBits()));
    toSlots = planToSlots();
    reduction = planReduction();
    toCoefficients = planToCoefficients();
  }

  /** The largest coefficient of the message, over the lowest modulus. */
  private double message() {
    return Math.sqrt(2) * goal.range() / target.period();
  }

  /** The chance that a multiple past the overflow occurs in one bootstrap. */
  double failureProbability() {
    return Overflow.probability(2 * goal.slots(), SPARSE_WEIGHT, message(), overflow);
  }

  /** The precision that the reduction needs, relative to the lowest modulus. */
  private double reductionBits() {
    return target.precisionBits()
        + target.gainBits()
        + SHARE_BITS
        + (goal.copies() > 1 ? PACKING_BITS : 0);
  }

  /** The least scale of the coefficients over the modulus. */
  private double unitBits() {
    return reductionBits() + goal.noiseBits(Math.min(2 * goal.slots(), goal.degree() / 2));
  }

  /** Their scale after the raise, before the boost. */
  private double raisedBits() {
    return Bits.of(goal.modulus()) + Bits.of(goal.copies()) + goal.sumBits();
  }

  /** What turns the scale of an angle into that of the message. */
  private double angleBits() {
    return Bits.of(2 * Math.PI / target.period()) - goal.sumBits();
  }

  private List<Step> planToSlots() {
    var adjoints = new ArrayList<>(factors);
    Collections.reverse(adjoints);
    double overflowBits = Bits.of(SPARSE_WEIGHT / 12.0) / 2;
    double[] encodingBits = diagonalBits(adjoints, reductionBits() + overflowBits);
    return transform(
        0, encodingBits, raisedBits() + Bits.of((double) boost), unitBits(), unitBits());
  }

  private List<Step> planReduction() {
    return ReductionBudget.plan(
        new ReductionBudget.Terms(
            supply, Step.limbs(toSlots), unitBits(), reductionBits() + BIAS_BITS),
        cosine,
        unitBits() + Bits.of(2 * cosine.reach()),
        Bits.of(2 * Math.PI) - target.gainBits(),
        angleBits() + Arrays.stream(decodingBits()).sum() - Bits.of(goal.outputScale()));
  }

  private List<Step> planToCoefficients() {
    double reducedBits = reduction.get(reduction.size() - 1).scaleBits() + angleBits();
    double outputBits = Bits.of(goal.outputScale());
    int used = Step.limbs(toSlots) + Step.limbs(reduction);
    return transform(used, decodingBits(), reducedBits, outputBits + 1, outputBits);
  }

  private double[] decodingBits() {
    return diagonalBits(factors, target.precisionBits() + SHARE_BITS);
  }

  /** For each factor, the scale that keeps the rounding of its diagonals within a precision. */
  private static double[] diagonalBits(List<DftFactor> order, double precision) {
    return order.stream()
        .mapToDouble(
            factor -> precision + Bits.of(factor.length() / 6.0 * factor.diagonalCount()) / 2)
        .toArray();
  }

  /**
   * The steps of a product by unitary factors, from one scale to another. A factor drops primes
   * only while the values keep the least scale.
   */
  private List<Step> transform(
      int used, double[] diagonalBits, double input, double least, double output) {
    double needed = input + Arrays.stream(diagonalBits).sum() - output;
    List<Double> sizes = supply.covering(used, needed);
    var primes = new ArrayDeque<>(sizes);
    double spare = (Step.sum(sizes) - needed) / diagonalBits.length;
    var steps = new ArrayList<Step>();
    double scale = input;
    for (int i = 0; i < diagonalBits.length; i++) {
      scale += diagonalBits[i] + spare;
      var dropped = new ArrayList<Double>();
      while (!primes.isEmpty()
          && (i == diagonalBits.length - 1 || scale - primes.element() >= least)) {
        scale -= primes.element();
        dropped.add(primes.remove());
      }
      steps.add(new Step(dropped, 0, scale));
    }
    return steps;
  }

  /** The number of primes that a bootstrap uses up. */
  int limbs() {
    return Step.limbs(toSlots) + Step.limbs(reduction) + Step.limbs(toCoefficients);
  }

  /** The given primes, and above them those that a bootstrap uses up. */
  long[] extend(long[] primes, long... excluded) {
    var sizes = new ArrayList<Integer>();
    Stream.of(toSlots, reduction, toCoefficients)
        .flatMap(List::stream)
        .flatMap(step -> step.primeBits().stream())
        .forEach(bits -> sizes.add(bits.intValue()));
    Collections.reverse(sizes);
    long[] chain = primes;
    for (int bits : sizes) {
      chain = withPrime(goal.degree(), chain, bits, excluded);
    }
    return chain;
  }

  /** A chain with one more prime on top. */
  static long[] withPrime(int degree, long[] chain, int bits, long[] excluded) {
    long[] taken =
        LongStream.concat(Arrays.stream(chain), Arrays.stream(excluded)).toArray();
    long[] longer = Arrays.copyOf(chain, chain.length + 1);
    try {
      longer[chain.length] = NttPrimes.find(degree, bits, 1, 1, taken)[0];
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "a bootstrap at so small a scale runs out of primes; raise scaleBits", e);
    }
    return longer;
  }
}
