package org.polyring.schemes.internal.circuit;

import java.util.ArrayList;
import java.util.List;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Range;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Sum;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.circuit.ChebyshevCircuit.Rung;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Contents;
import org.polyring.schemes.internal.rules.Intervals;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.rules.Slots;

/** A Chebyshev series on an interval, and its evaluation on the levels of CKKS. Immutable. */
public final class IntervalPolynomial {
  /** The bits by which the scale of the highest power may grow, at the cost of its coefficient. */
  private static final int MAX_GROWTH_BITS = 3;

  /** How much more it may grow for an argument whose own scale is above its prime. */
  private static final int SLACK_BITS = 2;

  private final double lower;
  private final double upper;
  private final int degree;
  private final PowerTree<Double> tree;

  private final double valueAtCentre;

  /** Bounds on the values and on the slope. */
  private final double magnitude;

  private final double slope;

  public IntervalPolynomial(double lower, double upper, double[] series) {
    this.lower = lower;
    this.upper = upper;
    degree = series.length - 1;
    tree = ChebyshevSeries.tree(series);
    valueAtCentre = ChebyshevSeries.evaluate(series, 0);
    magnitude = ChebyshevSeries.bound(series);
    slope = ChebyshevSeries.bound(ChebyshevSeries.derivative(series)) / radius();
  }

  public double centre() {
    return lower / 2 + upper / 2;
  }

  public double radius() {
    return (upper - lower) / 2;
  }

  public double slope() {
    return slope;
  }

  /** The levels that it takes of an argument whose scale is that of the primes. */
  public int depth() {
    return PowerTree.depth(degree) + (growthBits(radius()) > MAX_GROWTH_BITS ? 1 : 0);
  }

  /** The levels that it takes of x: one more if the scale of x is far too large for the primes below. */
  public int depth(CkksRules rules, Shape x) {
    int least = PowerTree.depth(degree);
    boolean tooLarge = x.level() > 0
        && (outgrows(x.scale() / (double) rules.chain.prime(x.level()))
            || excessBits(rules.chain, x, least) > MAX_GROWTH_BITS + SLACK_BITS);
    return tooLarge ? least + 1 : depth();
  }

  /** By how much the scales of T_1, T_2, T_4 and so on pass their primes. Their quotients lose as much. */
  private double excessBits(Chain chain, Shape x, int depth) {
    double excess = 0;
    double scale = Bits.of(x.scale() * Math.min(1, radius()));
    for (int level = x.level(); level > Math.max(0, x.level() - depth) && degree > 1; level--) {
      double prime = Bits.of((double) chain.prime(level));
      scale = Math.max(scale, prime);
      excess += scale - prime;
      scale = 2 * scale - 1 - prime;
    }
    return excess;
  }

  /** How far the scale of the highest power grows, if that of u is so many times too large. */
  private double growthBits(double excess) {
    return degree * Bits.of(Math.max(1, excess));
  }

  private boolean outgrows(double excess) {
    return growthBits(radius() * excess) > MAX_GROWTH_BITS + SLACK_BITS;
  }

  /** This polynomial in the used slots of x, with exactly this scale. */
  public Value evaluate(Arithmetic on, CkksRules rules, Value x, double scale) {
    rules.keyed(x.shape(), 2, on.keys.fingerprint());
    int depth = depth(rules, x.shape());
    int last = rules.requireLevels(x.shape(), depth, 0, toString());
    rules.requireInterval(x.shape(), new Range(lower, upper), "the " + this);
    List<Rung> rungs = new ArrayList<>();
    for (int level = x.level() - 1; level >= last; level--) {
      // A power whose scale is that of its prime keeps it when it is squared.
      rungs.add(new Rung(
          level, level == last ? rules.requireScale(scale) : (double) rules.chain.prime(level)));
    }

    // Zero may lie far outside the interval, so unused slots go through it at its centre.
    boolean padded = x.slots().kind() == Slots.Kind.CLEAN && !x.slots().isFull();
    Value filled =
        padded && centre() != 0 ? on.add(x, on.masks.of(centre(), x.slots().unused())) : x;
    Value argument = withoutError(on, filled);
    Value u = depth > PowerTree.depth(degree)
        ? shrink(on, argument, rungs.remove(0))
        : toUnitInterval(on, argument, x.scale()).value();
    Value y = ChebyshevCircuit.evaluate(on, tree, u, rungs);
    Value result = padded ? on.subtract(y, on.masks.of(valueAtCentre, x.slots().unused())) : y;

    Shape shape = result
        .shape()
        .withKey(x.shape().key())
        .withNoise(noise(rules, filled, result))
        .withContents(x.contents().within(Intervals.coarse(magnitude)))
        .withDepth(x.shape().depth() + depth);
    return on.relabel(result, shape);
  }

  /** The error of x is one error in all the powers, so the slope carries it, and they do not. */
  private Value withoutError(Arithmetic on, Value x) {
    var none = new NoiseEstimate(Double.NEGATIVE_INFINITY, x.noise().peakBits());
    Contents contents = Contents.real(new Range(lower, upper), x.slots().total());
    return on.relabel(x, x.shape().withNoise(none).withContents(contents));
  }

  /** What the slope carries and what the circuit has added, to the next bit above. */
  private NoiseEstimate noise(CkksRules rules, Value x, Value result) {
    // An error can take u past 1 by e, where a polynomial grows by up to exp(degree·sqrt(2e)).
    double overshoot = Math.min(1, 4 * Math.pow(2, -rules.precisionBits(x.shape())) / radius());
    double growthBits = degree * Math.sqrt(2 * overshoot) / Math.log(2);
    double carried = x.noise().deviationBits() + Bits.of(slope * result.scale() / x.scale());
    double deviation = Bits.hypot(carried, result.noise().deviationBits()) + growthBits;
    return new NoiseEstimate(Math.ceil(deviation), result.noise().peakBits());
  }

  /** Spends a level on the way to the unit interval. */
  private Value shrink(Arithmetic on, Value x, Rung rung) {
    double product = rung.scale() * (double) on.rules.chain.prime(x.level());
    if (outgrows(x.scale() / product)) {
      throw new IllegalArgumentException(
          "the scale times the interval is too large for the %s; rescale or shrink the argument first"
              .formatted(this));
    }
    return toUnitInterval(on, x, product).at(rung.level());
  }

  /** Dividing by the radius only changes the scale. An integer then takes that near the one wanted. */
  private Sum toUnitInterval(Arithmetic on, Value x, double wanted) {
    double scale = x.scale() * radius();
    return on.sum(x.level(), scale * Math.max(1, Math.floor(wanted / scale)))
        .plus(1 / radius(), x)
        .plus(-centre() / radius());
  }

  @Override
  public String toString() {
    return "Chebyshev polynomial of degree %d on [%s, %s]".formatted(degree, lower, upper);
  }
}
