package org.polyring.circuits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CircuitTest {
  static final Circuit.Options TOY = Circuit.Options.DEFAULT.insecureDegree(64);

  @Test
  void aQueryOverSeveralChunksBootstrapsAndReportsItsProgress() {
    var random = new Random(1);
    double[] ages = random.ints(100, 39, 43).asDoubleStream().toArray();
    double[] salaries = random.doubles(100, 499_000, 500_000).toArray();
    List<Double> fractions = new ArrayList<>();
    Circuit query = Circuit.of(TOY.maxDepth(9), c -> {
          Values age = c.input(100, 18, 80), salary = c.input(100, 0, 500_000);
          Values older = age.greaterThan(40.5, 0.5);
          c.output(older.sum(), 0.4);
          c.output(salary.multiply(older).mean(), 1);
          c.output(salary.max(), 100);
        })
        .withListener((step, fraction) -> fractions.add(fraction));

    List<double[]> results = query.run(ages, salaries);

    double[] older = IntStream.range(0, 100)
        .filter(i -> ages[i] > 40)
        .mapToDouble(i -> salaries[i])
        .toArray();
    assertArrayEquals(new double[] {older.length}, results.get(0), 0.4);
    assertArrayEquals(new double[] {Arrays.stream(older).sum() / 100}, results.get(1), 1);
    assertEquals(Arrays.stream(salaries).max().orElseThrow(), results.get(2)[0], 100);
    assertTrue(query.keyRequest().hasBootstrapping());
    assertEquals(fractions.stream().sorted().toList(), fractions);
    assertEquals(1, fractions.get(fractions.size() - 1));
    assertTrue(
        query.explain().matches("(?s).*max at CircuitTest.java:\\d+: .* bootstraps.*"),
        query.explain());
  }

  @Test
  void theDefaultsAreSecure() {
    Circuit circuit = Circuit.of(c -> c.output(c.input(5000, 0, 10).variance(), 1e-3));
    double[] x = IntStream.range(0, 5000).mapToDouble(i -> 10 * (i % 2)).toArray();
    assertEquals(128, circuit.scheme().parameters().securityBits());
    assertEquals(25, circuit.run(x).get(0)[0], 1e-3);
  }

  @Test
  void paddingShowsInNoResult() {
    double[] x = {-7, -9, -8, -8.5, -8};
    List<double[]> results = Circuit.of(TOY, c -> {
          Values v = c.input(5, -9, 20);
          c.output(v.max(), 0.01);
          c.output(v.negate().min(), 0.01);
          c.output(v.add(1).apply(Math::cos).sum(), 0.01);
          c.output(v.argmax(1), 0.01);
          c.output(v.assume(-9, -7).inverse(), 1e-6);
          c.output(v.argmin(1e-3).multiply(0).add(3), 0.01);
        })
        .run(x);
    assertArrayEquals(new double[] {-7}, results.get(0), 0.01);
    assertArrayEquals(new double[] {7}, results.get(1), 0.01);
    assertEquals(Arrays.stream(x).map(v -> Math.cos(v + 1)).sum(), results.get(2)[0], 0.01);
    assertArrayEquals(new double[] {1, 0, 0, 0, 0}, results.get(3), 0.01);
    assertArrayEquals(Arrays.stream(x).map(v -> 1 / v).toArray(), results.get(4), 1e-6);
    assertArrayEquals(new double[] {3, 3, 3, 3, 3}, results.get(5), 0.01);
  }

  @Test
  void aConvolutionTakesOnlyItsDiagonals() {
    double[][] blur = new double[200][200];
    for (int i = 1; i < 199; i++) {
      Arrays.fill(blur[i], i - 1, i + 2, 1.0 / 3);
    }
    Circuit circuit = Circuit.of(
        Circuit.Options.DEFAULT.insecureDegree(512),
        c -> c.output(c.input(200, 0, 199).times(blur).multiply(2).add(1), 1e-3));
    assertTrue(circuit.explain().contains(": 3 diagonals"), circuit.explain());
    assertEquals(1, circuit.scheme().parameters().depth());
    double[] ramp = IntStream.range(0, 200).asDoubleStream().toArray();
    assertEquals(2 * 57 + 1, circuit.run(ramp).get(0)[57], 1e-3);
  }

  @Test
  void theErrorDecidesThePlan() {
    Circuit coarse = Circuit.of(TOY, c -> c.output(c.input(8, -1, 1).relu(), 0.01));
    Circuit fine = Circuit.of(TOY, c -> c.output(c.input(8, -1, 1).relu(), 1e-5));
    assertTrue(
        coarse.scheme().parameters().depth() + 8 < fine.scheme().parameters().depth());
    assertFalse(coarse.keyRequest().hasBootstrapping());
  }

  @Test
  void arraysAreCopiedWhenTheyAreTraced() {
    Circuit circuit = Circuit.of(TOY, c -> {
      double[][] weights = {{1, 2}};
      Values x = c.input(2, 0, 1);
      c.output(x.dot(weights[0]).add(x.times(weights)), 1e-3);
      weights[0][1] = 100;
    });
    assertEquals(6, circuit.run(new double[] {1, 1}).get(0)[0], 1e-3);
  }
}
