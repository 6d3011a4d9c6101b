package org.polyring.schemes.internal.circuit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.internal.circuit.Workspace.Lease;

/**
 * Evaluates a Chebyshev series on a CKKS ciphertext. Each quotient is asked for the scale that
 * makes its product meet the rest of its sum, so the result has exactly the scale wanted (Bossuat,
 * Mouchet, Troncoso-Pastoriza and Hubaux, 2021). For one input, on one thread.
 */
public final class ChebyshevCircuit {
  /** The limbs left after a multiplication, and the scale that values should have there. */
  public record Level(int limbs, double scale) {}

  private final Lease lease;
  private final Supplier<SwitchingKey> relinearization;
  private final List<Level> levels;
  private final Map<Integer, Scaled> powers = new HashMap<>();

  private ChebyshevCircuit(
      Scaled u, List<Level> levels, Supplier<SwitchingKey> relinearization, Lease lease) {
    this.lease = lease;
    this.relinearization = relinearization;
    this.levels = levels;
    powers.put(1, u);
  }

  /**
   * The series at u, on the last of the levels.
   *
   * @param levels one for each multiplication in the depth of the series; one may span several limbs
   */
  public static Scaled evaluate(
      PowerTree<Double> series,
      Scaled u,
      List<Level> levels,
      Supplier<SwitchingKey> relinearization,
      Lease lease) {
    var circuit = new ChebyshevCircuit(u, levels, relinearization, lease);
    Scaled result = circuit.sum(series, levels.size(), levels.get(levels.size() - 1).scale);
    circuit.powers.remove(1);
    circuit.powers.values().forEach(power -> lease.release(power.parts()));
    return result;
  }

  /** Returns 2u^2 - 1 with {@code kept} limbs, and releases u. */
  public static Scaled doubleAngle(
      Scaled u, int kept, Supplier<SwitchingKey> relinearization, Lease lease) {
    // Read at half the scale, the square is twice as large.
    Scaled twice = u.over(0.5);
    Scaled result = new ProductSum(lease, u.limbs(), u.scale() * twice.scale())
        .add(u, twice)
        .add(-1)
        .rescale(kept, relinearization);
    lease.release(u.parts());
    return result;
  }

  private Scaled sum(PowerTree<Double> tree, int depth, double scale) {
    double productScale = scale * divisor(depth);
    var sum = new ProductSum(lease, limbs(depth - 1), productScale);
    for (PowerTree.Product<Double> product : tree.products()) {
      Scaled power = power(product.power());
      Scaled quotient = sum(product.quotient(), depth - 1, productScale / power.scale());
      sum.add(quotient, power);
      lease.release(quotient.parts());
    }
    tree.terms().forEach(term -> sum.add(term.coefficient(), power(term.power())));
    return new Scaled(
        sum.add(tree.constant()).rescale(limbs(depth), relinearization).parts(), scale);
  }

  /** By T_(i+j) = 2 T_i T_j - T_(i-j). */
  private Scaled power(int k) {
    Scaled power = powers.get(k);
    if (power == null) {
      int depth = PowerTree.powerDepth(k);
      int larger = PowerTree.largerFactor(k);
      Scaled x = power(larger);
      Scaled y = power(k - larger);
      // An integer factor costs no level, and lifts a product whose scale would fall short.
      double wanted = levels.get(depth - 1).scale * divisor(depth);
      double factor = Math.max(1, Math.rint(2 * wanted / (x.scale() * y.scale())));
      Scaled twice = new ProductSum(lease, limbs(depth - 1), y.scale() * factor / 2)
          .add(2, y)
          .linear();
      var sum = new ProductSum(lease, limbs(depth - 1), x.scale() * twice.scale()).add(x, twice);
      lease.release(twice.parts());
      if (k == 2 * larger) {
        sum.add(-1);
      } else {
        sum.add(-1, power(2 * larger - k));
      }
      power = sum.rescale(limbs(depth), relinearization);
      powers.put(k, power);
    }
    return power;
  }

  private int limbs(int depth) {
    return depth == 0 ? power(1).limbs() : levels.get(depth - 1).limbs;
  }

  private double divisor(int depth) {
    return ProductSum.divisor(lease.chain(), limbs(depth - 1), limbs(depth));
  }
}
