package org.polyring.schemes.internal.circuit;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Scope;
import org.polyring.schemes.internal.algebra.Sum;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.rules.IntegerRules;
import org.polyring.schemes.internal.rules.Intervals;
import org.polyring.schemes.internal.rules.Shape;

/**
 * Evaluates a polynomial modulo t on one BGV or BFV ciphertext. As in CKKS, each quotient is asked
 * for the scale that makes its product meet the rest of its sum, so aligning scales costs no noise.
 */
public final class PowerCircuit {
  private final Arithmetic on;
  private final IntegerLevelling levelling;
  private final IntegerRules rules;
  private final int top;
  private final int bottom;
  private final Map<Integer, Value> powers = new HashMap<>();

  private PowerCircuit(Arithmetic on, IntegerLevelling levelling, Value x) {
    this.on = on;
    this.levelling = levelling;
    rules = levelling.rules;
    bottom = levelling.lowestProductLevel(x);
    // After a product with a plain operand, BGV's noise is best divided before it is squared.
    double excess = x.noise().peakBits() - rules.model.rounding(2).peakBits();
    boolean noisy = 2 * excess > Bits.of((double) rules.chain.prime(x.level()));
    top = noisy && x.level() > bottom ? x.level() - 1 : x.level();
    powers.put(1, levelling.lowered(on, x, top));
  }

  /** The polynomial with these coefficients of 1, x, x^2 and so on. */
  public static Value evaluate(
      Arithmetic on, IntegerLevelling levelling, long[] coefficients, Value x) {
    int degree = Checks.range("the degree", coefficients.length - 1, 0, PowerTree.MAX_DEGREE);
    // Dividing by x^k leaves the coefficients where they are.
    PowerTree<Long> tree = PowerTree.of(
        Arrays.stream(coefficients).boxed().toList(),
        c -> levelling.rules.integers.modular() ? levelling.rules.t.reduce(c) == 0 : c == 0,
        (polynomial, k) -> polynomial);
    // The unused slots hold zero in every power, so only the constant must be kept from them.
    var circuit = new PowerCircuit(
        on, levelling, on.relabel(x, x.contents().withSlots(x.slots().total())));
    tree.powers().forEach(circuit::makePower);
    Value y =
        circuit.sum(new PowerTree<>(0L, tree.terms(), tree.products()), PowerTree.depth(degree), 1);
    Shape coarse = y.shape()
        .withNoise(new NoiseEstimate(
            Math.ceil(y.noise().deviationBits()), Math.ceil(y.noise().peakBits())))
        .withContents(x.contents().within(Intervals.coarse(y.shape().range().magnitude())))
        .withDepth(x.shape().depth() + PowerTree.depth(degree));
    return on.add(on.relabel(y, coarse), tree.constant());
  }

  private Value sum(PowerTree<Long> tree, int depth, double scale) {
    Scope scope = on.scope();
    int level = level(depth - 1);
    double productScale = level(depth) < level
        ? rules.productScale(scale, (double) rules.t.reduce(rules.chain.prime(level)))
        : scale;
    Sum sum = on.sum(level, productScale);
    for (PowerTree.Product<Long> product : tree.products()) {
      Value power = power(product.power(), level);
      double rest = rules.ratio(productScale, power.scale());
      sum.plusProduct(sum(product.quotient(), depth - 1, rest), power);
    }
    tree.terms().forEach(term -> sum.plus(term.coefficient(), power(term.power(), level)));
    if (tree.isConstant()) {
      sum.plus(0, power(1, level));
    }
    return scope.keep(sum.plus(tree.constant()).at(level(depth)));
  }

  /** By x^(i+j) = x^i·x^j. */
  private void makePower(int k) {
    if (!powers.containsKey(k)) {
      int larger = PowerTree.largerFactor(k), depth = PowerTree.powerDepth(k);
      makePower(larger);
      makePower(k - larger);
      Scope scope = on.scope();
      int level = level(depth - 1);
      Value product = on.multiply(power(larger, level), power(k - larger, level));
      powers.put(k, scope.keep(on.relinearize(product, level(depth))));
    }
  }

  private Value power(int k, int level) {
    return levelling.lowered(on, requireNonNull(powers.get(k)), level);
  }

  private int level(int depth) {
    return Math.max(bottom, top - depth);
  }
}
