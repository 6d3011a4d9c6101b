package org.polyring.schemes.integer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.polyring.ntt.Modulus;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.circuit.PowerTree;

/**
 * Evaluates a polynomial modulo t on one BGV or BFV ciphertext. As in CKKS, each quotient is asked
 * for the scale that makes its product meet the rest of its sum, so aligning scales costs no noise.
 * For one use, on one thread.
 */
final class PolynomialCircuit<C extends IntegerCiphertext> {
  private final IntegerEvaluator<C> on;
  private final IntegerSteps<C> steps;
  private final Modulus t;
  private final int top;
  private final int bottom;
  private final Map<Integer, C> powers = new HashMap<>();

  PolynomialCircuit(IntegerEvaluator<C> on, C x) {
    this.on = on;
    steps = on.steps();
    t = steps.t;
    bottom = on.lowestProductLevel(x);
    // After a product with a plain operand, BGV's noise is best divided before it is squared.
    double excess =
        x.noise().peakBits() - on.parameters().noiseModel().rounding(2).peakBits();
    boolean noisy = 2 * excess > Bits.of((double) on.parameters().prime(x.level()));
    top = noisy && x.level() > bottom ? x.level() - 1 : x.level();
    powers.put(1, on.lowered(x, top));
  }

  C evaluate(long[] coefficients) {
    int degree = Checks.range("the degree", coefficients.length - 1, 0, PowerTree.MAX_DEGREE);
    List<Long> residues = Arrays.stream(coefficients).map(t::reduce).boxed().toList();
    // Dividing by x^k leaves the coefficients where they are.
    PowerTree<Long> tree = PowerTree.of(residues, c -> c == 0, (polynomial, k) -> polynomial);
    return sum(tree, PowerTree.depth(degree), 1);
  }

  private C sum(PowerTree<Long> tree, int depth, long scale) {
    int level = level(depth - 1);
    boolean rescales = level(depth) < level;
    long productScale =
        rescales ? t.multiply(scale, t.reduce(on.parameters().prime(level))) : scale;
    C sum = null;
    for (PowerTree.Product<Long> product : tree.products()) {
      C power = on.lowered(power(product.power()), level);
      C quotient = sum(product.quotient(), depth - 1, over(productScale, power));
      sum = add(sum, steps.multiply(quotient, power, steps.newCiphertext()));
    }
    for (PowerTree.Term<Long> term : tree.terms()) {
      sum = add(sum, multiple(term.coefficient(), term.power(), level, productScale));
    }
    if (sum == null) {
      sum = multiple(0, 1, level, productScale);
    }
    steps.add(sum, tree.constant(), sum);
    return rescales ? steps.relinearizeAndRescale(sum, sum) : steps.relinearize(sum, sum);
  }

  /** A coefficient times a power, at a level and a scale, by one product. */
  private C multiple(long coefficient, int j, int level, long scale) {
    C power = on.lowered(power(j), level);
    long factor = t.center(t.multiply(coefficient, over(scale, power)));
    C product = steps.multiply(power, factor, steps.newCiphertext());
    return steps.reshape(product, product.size(), level, (double) scale, product.noise(), product);
  }

  private C power(int j) {
    C power = powers.get(j);
    if (power == null) {
      int depth = PowerTree.powerDepth(j);
      int larger = PowerTree.largerFactor(j);
      C a = power(larger);
      C b = on.lowered(power(j - larger), a.level());
      power = level(depth) < a.level()
          ? steps.multiplyAndRescale(a, b, steps.newCiphertext())
          : steps.multiplyAndRelinearize(a, b, steps.newCiphertext());
      powers.put(j, power);
    }
    return power;
  }

  private C add(@Nullable C sum, C term) {
    return sum == null ? term : steps.add(sum, term, sum);
  }

  private long over(long scale, C x) {
    return t.multiply(scale, t.inverse((long) x.scale()));
  }

  private int level(int depth) {
    return Math.max(bottom, top - depth);
  }
}
