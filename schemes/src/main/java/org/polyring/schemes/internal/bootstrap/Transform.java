package org.polyring.schemes.internal.bootstrap;

import java.util.ArrayList;
import java.util.List;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Scope;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.circuit.MatrixProduct;
import org.polyring.schemes.internal.plain.ComplexMatrix;
import org.polyring.schemes.internal.rules.Gain;
import org.polyring.schemes.internal.rules.Rules;

/** A product by several matrices in turn, which goes from one exact scale to another. Immutable. */
final class Transform {
  /** A factor's matrix, and the scale at which it is encoded. */
  private record Encoded(Layout.Factor factor, ComplexMatrix matrix, double scale) {}

  private final double inputScale;
  private final List<Encoded> factors = new ArrayList<>();

  Transform(List<Layout.Factor> layout, double inputScale, Rules rules) {
    int slots = rules.slotCount();
    this.inputScale = inputScale;
    double scale = inputScale;
    for (Layout.Factor factor : layout) {
      double plainScale = factor.scale() * rules.chain.divisor(factor.from(), factor.to()) / scale;
      var matrix =
          new ComplexMatrix(factor.matrix().get(), factor.plan(), Gain.Extent.whole(slots, false));
      factors.add(new Encoded(factor, matrix, plainScale));
      scale = factor.scale();
    }
  }

  void prepare(Arithmetic on) {
    factors.forEach(each -> on.prepare(each.matrix, each.scale, each.factor.from()));
  }

  /** The product with x, which is read at the input scale. */
  Value apply(Arithmetic on, Value x) {
    return apply(on, x, factors);
  }

  /** The product plus its conjugate. The last division comes after the sum, and so rounds only once. */
  Value twiceRealPart(Arithmetic on, Value x) {
    Scope scope = on.scope();
    Encoded last = factors.get(factors.size() - 1);
    Value y = apply(on, x, factors.subList(0, factors.size() - 1));
    Value product = MatrixProduct.of(on, last.matrix, last.scale, y, y.level());
    Value sum = on.rescale(on.add(product, on.conjugate(product)), last.factor.to());
    return scope.keep(on.readAt(sum, last.factor.scale()));
  }

  private Value apply(Arithmetic on, Value x, List<Encoded> some) {
    Scope scope = on.scope();
    Value y = on.readAt(x, inputScale);
    for (Encoded each : some) {
      Value product = MatrixProduct.of(on, each.matrix, each.scale, y, each.factor.to());
      y = scope.keep(on.readAt(product, each.factor.scale()));
    }
    return y;
  }
}
