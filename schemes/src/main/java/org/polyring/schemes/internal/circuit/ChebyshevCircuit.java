package org.polyring.schemes.internal.circuit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.Range;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Scope;
import org.polyring.schemes.internal.algebra.Sum;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.rules.Contents;

/**
 * Evaluates a Chebyshev series on a CKKS ciphertext whose slots lie in [-1, 1]. Each quotient is
 * asked for the scale that makes its product meet the rest of its sum, so the result has exactly the
 * scale wanted (Bossuat, Mouchet, Troncoso-Pastoriza and Hubaux, 2021).
 */
public final class ChebyshevCircuit {
  /** The level that a multiplication leaves, and the scale that values should have there. */
  public record Rung(int level, double scale) {}

  private final Arithmetic on;
  private final List<Rung> rungs;
  private final Map<Integer, Value> powers = new HashMap<>();

  private ChebyshevCircuit(Arithmetic on, Value u, List<Rung> rungs) {
    this.on = on;
    this.rungs = rungs;
    powers.put(1, withinOne(u));
  }

  /**
   * The series at u, on the last of the rungs.
   *
   * @param rungs one for each multiplication in the depth of the series; one may span several levels
   */
  public static Value evaluate(Arithmetic on, PowerTree<Double> series, Value u, List<Rung> rungs) {
    Scope scope = on.scope();
    var circuit = new ChebyshevCircuit(on, u, rungs);
    series.powers().forEach(circuit::power);
    return scope.keep(circuit.sum(series, rungs.size(), rungs.get(rungs.size() - 1).scale));
  }

  /** The sum of each quotient times its power, each coefficient times its power, and the constant. */
  private Value sum(PowerTree<Double> tree, int depth, double scale) {
    Scope scope = on.scope();
    double productScale = scale * divisor(depth);
    Sum sum = on.sum(level(depth - 1), productScale);
    for (PowerTree.Product<Double> product : tree.products()) {
      Value power = power(product.power());
      sum.plusProduct(sum(product.quotient(), depth - 1, productScale / power.scale()), power);
    }
    tree.terms().forEach(term -> sum.plus(term.coefficient(), power(term.power())));
    Value total = sum.plus(tree.constant()).at(level(depth));
    return scope.keep(on.readAt(total, scale));
  }

  private Value power(int k) {
    Value power = powers.get(k);
    if (power == null) {
      int i = PowerTree.largerFactor(k), j = k - i;
      power = nextPower(power(i), power(j), i == j ? null : power(i - j), PowerTree.powerDepth(k));
      powers.put(k, power);
    }
    return power;
  }

  /** T_(i+j) = 2·T_i·T_j - T_(i-j), where a missing T_0 is 1. */
  private Value nextPower(Value ti, Value tj, @Nullable Value difference, int depth) {
    Scope scope = on.scope();
    int level = level(depth - 1);
    // An integer factor costs no level, and lifts a product whose scale would fall short.
    double wanted = rungs.get(depth - 1).scale * divisor(depth);
    double factor = Math.max(1, Math.rint(2 * wanted / (ti.scale() * tj.scale())));
    Value twice = on.sum(level, tj.scale() * factor / 2).plus(2, tj).value();
    Sum sum = on.sum(level, ti.scale() * twice.scale()).plusProduct(ti, twice);
    Value power = (difference == null ? sum.plus(-1) : sum.plus(-1, difference)).at(level(depth));
    return scope.keep(withinOne(power));
  }

  private Value withinOne(Value power) {
    return on.relabel(power, Contents.real(Range.within(1), power.slots()));
  }

  private int level(int depth) {
    return depth == 0 ? power(1).level() : rungs.get(depth - 1).level;
  }

  private double divisor(int depth) {
    return on.rules.chain.divisor(level(depth - 1), level(depth));
  }
}
