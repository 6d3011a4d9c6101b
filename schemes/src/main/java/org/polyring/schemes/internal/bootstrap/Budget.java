package org.polyring.schemes.internal.bootstrap;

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
 * What a bootstrap needs of the modulus, worked out from the precision that the scale can hold.
 * docs/bootstrapping.md gives the reasoning. Names that end in Bits are logarithms. Immutable.
 */
public final class Budget {
  /** The weight of the sparse secret, as in ePrint 2022/024. */
  public static final int SPARSE_WEIGHT = 32;

  /** The largest modulus under which that paper's sets encrypt with the sparse secret. */
  public static final int SPARSE_MODULUS_BITS = 121;

  /** How much less precise a bootstrap is than a rescale. Each bit less takes some 28 of modulus. */
  private static final double LOSS_BITS = 1.5;

  /** About ten roundings share the error, so each gets a third of its deviation. */
  private static final double SHARE_BITS = 1.5;

  /** Packing both halves into one ciphertext doubles the diagonals' length and the sums at the end. */
  private static final double PACKING_BITS = 1;

  /** A rounded constant errs alike in every coefficient, and that adds up in one slot. */
  private static final double BIAS_BITS = 5;

  /** The precision of the reduction that scales and constants held in doubles allow. */
  private static final double MAX_REDUCTION_BITS = 44;

  /** The least ratio of the lowest modulus to the largest scaled value. */
  private static final double LEAST_RATIO = 32;

  final int degree;
  final int slots;
  final double inputScale;
  final double outputScale;

  /** The integer by which the message is multiplied before the raise. */
  final long multiplier;

  /** The integer by which the raised ciphertext is multiplied, to stand clear of later noise. */
  final long boost;

  /** The lowest modulus in the units of the message: the period of the reduction. */
  final double period;

  final Cosine cosine;
  final List<DftFactor> factors;
  final List<Step> toSlots;
  final List<Step> reduction;
  final List<Step> toCoefficients;

  private final int overflow;
  private final double failureProbability;
  private final double error;

  /**
   * @param modulus the lowest modulus, which is raised
   * @param inputScale the scale there
   * @param range the largest real or imaginary part of a slot
   */
  public Budget(
      int degree,
      int slots,
      double modulus,
      double inputScale,
      double outputScale,
      double range,
      double probability) {
    this.degree = degree;
    this.slots = slots;
    this.inputScale = inputScale;
    this.outputScale = outputScale;
    double room = modulus / (inputScale * range);
    if (room < LEAST_RATIO) {
      throw new IllegalArgumentException(
          "bootstrapping values up to %s needs a lowest modulus of %.0f bits or more, but it has %.0f; enlarge it, or lower the range or the scale"
              .formatted(
                  range, Math.ceil(Bits.of(LEAST_RATIO * inputScale * range)), Bits.of(modulus)));
    }

    // The precision, relative to the range: a little short of a rescale's, if doubles allow.
    double sumBits = Bits.of(slots) / 2;
    double wantedBits =
        Math.max(8, Bits.of(Math.min(inputScale, outputScale)) - noiseBits(degree / 2) - LOSS_BITS);
    double ratioBits = (Math.min(wantedBits, 30) + Bits.of(2 * arcsineError(1))) / 4;
    multiplier = Math.max(1, (long) (room / StrictMath.pow(2, ratioBits)));
    period = modulus / (inputScale * (double) multiplier);
    double gainBits = Bits.of(period / range) + sumBits;
    double precisionBits = Math.min(wantedBits, MAX_REDUCTION_BITS - gainBits);
    error = range * Math.hypot(StrictMath.pow(2, -precisionBits), arcsineError(period / range));

    double message = Math.sqrt(2) * range / period;
    overflow = Overflow.bound(2 * slots, SPARSE_WEIGHT, message, probability);
    failureProbability = Overflow.probability(2 * slots, SPARSE_WEIGHT, message, overflow);
    double reductionBits =
        precisionBits + gainBits + SHARE_BITS + (copies() > 1 ? PACKING_BITS : 0);
    cosine = Cosine.of(overflow + message, reductionBits + 3);
    factors = DftFactor.of(slots);

    // The least scale of the coefficients over the modulus, and their scale after the raise.
    double unit = reductionBits + noiseBits(Math.min(2 * slots, degree / 2));
    double raisedBits = Bits.of(modulus) + Bits.of(copies()) + sumBits;
    boost = 1L << (int) Math.max(0, Math.ceil(unit + 1 - raisedBits));
    var adjoints = new ArrayList<>(factors);
    Collections.reverse(adjoints);
    double overflowBits = Bits.of(SPARSE_WEIGHT / 12.0) / 2;
    double[] encodingBits = diagonalBits(adjoints, reductionBits + overflowBits);
    toSlots = transform(encodingBits, raisedBits + Bits.of((double) boost), unit, unit);
    double outputBits = Bits.of(outputScale);
    double angleBits = Bits.of(2 * Math.PI / period) - sumBits;
    double[] decodingBits = diagonalBits(factors, precisionBits + SHARE_BITS);
    reduction = ReductionBudget.plan(
        cosine,
        unit + Bits.of(2 * cosine.reach()),
        unit,
        reductionBits + BIAS_BITS,
        Bits.of(2 * Math.PI) - gainBits,
        angleBits + Arrays.stream(decodingBits).sum() - outputBits);
    double reducedBits = reduction.get(reduction.size() - 1).scaleBits() + angleBits;
    toCoefficients = transform(decodingBits, reducedBits, outputBits + 1, outputBits);
  }

  /** The deviation that a rescale adds to the real part of one of so many slots, at scale 1. */
  private double noiseBits(int slotCount) {
    return Bits.of(slotCount * (1 + 2.0 * degree / 3) / 12) / 2;
  }

  /** How far s + s^3/6 falls short of the arcsine, for a coefficient of 1 and this period. */
  private static double arcsineError(double period) {
    return 3.0 / 40 * StrictMath.pow(2 * Math.PI / period, 4);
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
  private List<Step> transform(double[] diagonalBits, double input, double least, double output) {
    double needed = input + Arrays.stream(diagonalBits).sum() - output;
    int smallest = Integer.numberOfTrailingZeros(degree) + 12;
    int bits = Math.max((int) Math.ceil(needed), smallest);
    var primes = new ArrayDeque<>(
        Step.split(bits).stream().map(b -> Math.max(b, smallest)).toList());
    double spare = (primes.stream().mapToInt(b -> b).sum() - needed) / diagonalBits.length;
    var steps = new ArrayList<Step>();
    double scale = input;
    for (int i = 0; i < diagonalBits.length; i++) {
      scale += diagonalBits[i] + spare;
      var dropped = new ArrayList<Integer>();
      while (!primes.isEmpty()
          && (i == diagonalBits.length - 1 || scale - primes.element() >= least)) {
        scale -= primes.element();
        dropped.add(primes.remove());
      }
      steps.add(new Step(dropped, scale));
    }
    return steps;
  }

  /** How often the slots repeat among the N/2 that the ring has. */
  int copies() {
    return degree / 2 / slots;
  }

  /** The number of primes that a bootstrap uses up. */
  public int limbs() {
    return Step.limbs(toSlots) + Step.limbs(reduction) + Step.limbs(toCoefficients);
  }

  /** The given primes, and above them those that a bootstrap uses up. */
  public long[] extend(long[] primes, long... excluded) {
    var sizes = new ArrayList<Integer>();
    Stream.of(toSlots, reduction, toCoefficients)
        .flatMap(List::stream)
        .forEach(step -> sizes.addAll(step.primeBits()));
    Collections.reverse(sizes);
    long[] chain = Arrays.copyOf(primes, primes.length + sizes.size());
    for (int i = primes.length; i < chain.length; i++) {
      long[] taken =
          LongStream.concat(Arrays.stream(chain, 0, i), Arrays.stream(excluded)).toArray();
      try {
        chain[i] = NttPrimes.find(degree, sizes.get(i - primes.length), 1, 1, taken)[0];
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "a bootstrap at so small a scale runs out of primes; raise scaleBits", e);
      }
    }
    return chain;
  }

  public double period() {
    return period;
  }

  /** The largest multiple of the lowest modulus that the reduction removes. */
  public int overflow() {
    return overflow;
  }

  /** The chance that a larger multiple occurs in one bootstrap. */
  public double failureProbability() {
    return failureProbability;
  }

  /** The deviation that a bootstrap adds to a real or imaginary part, before its last rescale. */
  public double error() {
    return error;
  }
}
