package org.polyring.schemes.internal.circuit;

import java.util.ArrayList;
import java.util.List;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Sum;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.circuit.ChebyshevCircuit.Rung;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Shape;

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

  /** The largest value, and the largest slope. */
  public final double magnitude;

  private final double slope;

  public IntervalPolynomial(double lower, double upper, double[] series) {
    this.lower = lower;
    this.upper = upper;
    degree = series.length - 1;
    tree = ChebyshevSeries.tree(series);
    magnitude = ChebyshevSeries.largest(series);
    slope = ChebyshevSeries.largest(ChebyshevSeries.derivative(series)) / radius();
  }

  public double centre() {
    return lower / 2 + upper / 2;
  }

  public double radius() {
    return (upper - lower) / 2;
  }

  /** The levels that it takes of an argument whose scale is that of the primes. */
  public int depth() {
    return PowerTree.depth(degree) + (growthBits(radius()) > MAX_GROWTH_BITS ? 1 : 0);
  }

  /** The levels that it takes of x: one more if the scale of x is far too large. */
  public int depth(CkksRules rules, Shape x) {
    boolean tooLarge = x.level() > 0 && outgrows(x.scale() / (double) rules.chain.prime(x.level()));
    return tooLarge ? PowerTree.depth(degree) + 1 : depth();
  }

  /** How far the scale of the highest power grows, if that of u is so many times too large. */
  private double growthBits(double excess) {
    return degree * Bits.of(Math.max(1, excess));
  }

  private boolean outgrows(double excess) {
    return growthBits(radius() * excess) > MAX_GROWTH_BITS + SLACK_BITS;
  }

  /** This polynomial at x, with exactly this scale. */
  public Value evaluate(Arithmetic on, CkksRules rules, Value x, double scale) {
    rules.keyed(x.shape(), 2, on.keys.fingerprint());
    int depth = depth(rules, x.shape());
    int last = rules.requireLevels(x.shape(), depth, 0, toString());
    List<Rung> rungs = new ArrayList<>();
    for (int level = x.level() - 1; level >= last; level--) {
      rungs.add(new Rung(level, level == last ? rules.requireScale(scale) : rules.scale(level)));
    }

    // The error of x is one error in all the powers, so it is carried by the slope and not by them.
    var exact = new NoiseEstimate(Double.NEGATIVE_INFINITY, x.noise().peakBits());
    Value argument = on.relabel(x, x.shape().withNoise(exact));
    Value u = depth > PowerTree.depth(degree)
        ? shrink(on, argument, rungs.remove(0))
        : toUnitInterval(on, argument, x.scale()).value();
    Value result = ChebyshevCircuit.evaluate(on, rules, tree, u, rungs);
    double carried = x.noise().deviationBits() + Bits.of(slope * scale / x.scale());
    var noise = new NoiseEstimate(
        Bits.hypot(carried, result.noise().deviationBits()), Bits.of(magnitude * scale));
    Shape y = result.shape().withKey(x.shape().key()).withNoise(noise);
    return on.relabel(result, y.withDepth(x.shape().depth() + depth));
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
