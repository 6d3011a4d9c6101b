package org.polyring.schemes.internal.bootstrap;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.polyring.NttPoly;
import org.polyring.encoding.Rotations;
import org.polyring.rns.ModulusChain;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.internal.circuit.BabyGiantPlan;
import org.polyring.schemes.internal.circuit.ComplexDiagonals;
import org.polyring.schemes.internal.circuit.DiagonalProduct;
import org.polyring.schemes.internal.circuit.ProductSum;
import org.polyring.schemes.internal.circuit.Workspace.Lease;

/** A product by several matrices in turn, encoded to go from one exact scale to another. */
final class Transform {
  /** A matrix, made when it is encoded, and the levels between which it acts. */
  record Factor(
      Supplier<ComplexDiagonals> matrix, BabyGiantPlan plan, int limbs, int kept, double scale) {}

  private final List<Factor> factors;
  private final List<DiagonalProduct> products = new ArrayList<>();

  Transform(List<Factor> factors, double inputScale, ModulusChain chain, Rotations rotations) {
    this.factors = factors;
    double scale = inputScale;
    for (Factor factor : factors) {
      double plainScale =
          factor.scale * ProductSum.divisor(chain, factor.limbs, factor.kept) / scale;
      products.add(factor
          .matrix
          .get()
          .encode(
              factor.plan,
              plainScale,
              chain.keySwitch(factor.limbs).extendedRing(),
              rotations.element(1)));
      scale = factor.scale;
    }
  }

  /** Releases x. */
  List<NttPoly> apply(List<NttPoly> x, EvaluationKeys keys, Lease lease) {
    List<NttPoly> parts = x;
    for (int i = 0; i < factors.size(); i++) {
      Factor factor = factors.get(i);
      List<NttPoly> product =
          products.get(i).apply(parts, step -> keys.rotationKey(step, factor.limbs - 1), lease);
      lease.release(parts);
      parts = lease.divide(product, factor.kept);
    }
    return parts;
  }
}
