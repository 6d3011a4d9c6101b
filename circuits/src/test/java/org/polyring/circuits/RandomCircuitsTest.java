package org.polyring.circuits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The error bound, on random circuits against cleartext. The property polyring.circuits.seeds gives the number
 * of seeds, and polyring.circuits.firstSeed the first.
 */
class RandomCircuitsTest {
  private static final int SEEDS = Integer.getInteger("polyring.circuits.seeds", 12);
  private static final int FIRST = Integer.getInteger("polyring.circuits.firstSeed", 0);

  @Test
  void eachOutputKeepsItsErrorOrThePlanIsRefused() {
    int refused = 0, bootstrapped = 0;
    for (int seed = FIRST; seed < FIRST + SEEDS; seed++) {
      var random = new RandomCircuit(seed);
      var options = Circuit.Options.DEFAULT.insecureDegree(seed % 3 == 0 ? 256 : 64);
      Circuit circuit;
      try {
        circuit = Circuit.of(seed % 4 == 0 ? options.maxDepth(10) : options, random::trace);
      } catch (IllegalArgumentException refusal) {
        assertTrue(refusal.getMessage().contains(" at RandomCircuit.java:"), seed + ": " + refusal);
        refused++;
        continue;
      }
      bootstrapped += circuit.keyRequest().hasBootstrapping() ? 1 : 0;
      check(circuit, random, seed);
    }
    System.out.printf(
        "Of %d circuits, %d were refused and %d bootstrap.%n", SEEDS, refused, bootstrapped);
    assertTrue(refused <= SEEDS / 10, refused + " were refused");
    assertTrue(bootstrapped > SEEDS / 20, "only " + bootstrapped + " bootstrap");
  }

  private static void check(Circuit circuit, RandomCircuit random, int seed) {
    double[][] inputs = random.inputs.toArray(double[][]::new);
    try {
      for (List<double[]> results : List.of(circuit.dryRun(inputs), circuit.run(inputs))) {
        for (int i = 0; i < results.size(); i++) {
          assertArrayEquals(random.expected.get(i), results.get(i), random.allowed.get(i));
        }
      }
    } catch (AssertionError | RuntimeException failure) {
      throw new AssertionError("seed " + seed + "\n" + circuit.explain(), failure);
    }
  }
}
