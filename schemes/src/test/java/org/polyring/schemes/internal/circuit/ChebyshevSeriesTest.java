package org.polyring.schemes.internal.circuit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ChebyshevSeriesTest {
  @Test
  void interpolatesACubeExactly() {
    assertArrayEquals(
        new double[] {0, 0.75, 0, 0.25, 0}, ChebyshevSeries.interpolate(u -> u * u * u, 4), 1e-15);
  }

  @Test
  void differentiates() {
    double[] slope = ChebyshevSeries.derivative(ChebyshevSeries.interpolate(Math::sin, 20));
    assertEquals(Math.cos(0.3), ChebyshevSeries.evaluate(slope, 0.3), 1e-13);
  }

  @Test
  void theTreeKeepsTheValueAtTheLeastDepth() {
    var random = new Random(2);
    for (int degree = 0; degree <= 130; degree++) {
      double[] series =
          random.doubles(degree + 1, -1, 1).map(c -> c > 0.5 ? 0 : c).toArray();
      double angle = random.nextDouble(Math.PI);
      double expected = 0;
      for (int k = 0; k <= degree; k++) {
        expected += series[k] * Math.cos(k * angle);
      }
      int depth = (int) Math.ceil(Math.log(Math.max(degree, 1) + 0.9) / Math.log(2));
      assertEquals(depth, PowerTree.depth(degree));
      assertEquals(expected, value(ChebyshevSeries.tree(series), angle, depth), 1e-11);
      assertEquals(expected, ChebyshevSeries.evaluate(series, Math.cos(angle)), 1e-11);
    }
  }

  private static double value(PowerTree<Double> tree, double angle, int depth) {
    double sum = tree.constant();
    for (PowerTree.Term<Double> term : tree.terms()) {
      assertTrue(2 * term.power() <= 1 << depth);
      sum += term.coefficient() * Math.cos(term.power() * angle);
    }
    for (PowerTree.Product<Double> product : tree.products()) {
      assertTrue(2 * product.power() <= 1 << depth);
      sum += value(product.quotient(), angle, depth - 1) * Math.cos(product.power() * angle);
    }
    return sum;
  }
}
