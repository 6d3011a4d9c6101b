package org.polyring.schemes.internal.bootstrap;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.circuit.ChebyshevSeries;
import org.polyring.schemes.internal.plain.BabyGiantPlan;
import org.polyring.schemes.internal.plain.ComplexDiagonals;
import org.polyring.schemes.internal.plain.Complexes;

/** The mathematics of bootstrapping, without encryption. */
class ClearStagesTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 16, 32, 512})
  void theFactorsDecode(int n) {
    var random = new Random(n);
    var w = new Complexes(random.doubles(n).toArray(), random.doubles(n).toArray());
    Complexes slots = Complexes.zero(n);
    for (int k = 0; k < n; k++) {
      int reversed = (int) ((Integer.toUnsignedLong(Integer.reverse(k)) * n) >>> Integer.SIZE);
      slots.add(reversed, w.real(k), w.imaginary(k));
    }
    for (DftFactor factor : DftFactor.of(n)) {
      ComplexDiagonals matrix = factor.forward();
      assertEquals(factor.diagonalCount(), matrix.diagonals().size());
      assertEquals(factor.plan(n), BabyGiantPlan.of(matrix.diagonals().keySet(), n));
      assertEquals(matrix.diagonals().keySet(), factor.inverse().diagonals().keySet());
      slots = times(matrix, slots);
    }
    for (int j = 0, exponent = 1; j < n; j++, exponent = 5 * exponent % (4 * n)) {
      double real = 0;
      double imaginary = 0;
      for (int k = 0; k < n; k++) {
        double angle = Math.PI * (exponent * k % (4 * n)) / (2 * n);
        real += w.real(k) * Math.cos(angle) - w.imaginary(k) * Math.sin(angle);
        imaginary += w.real(k) * Math.sin(angle) + w.imaginary(k) * Math.cos(angle);
      }
      assertEquals(real / Math.sqrt(n), slots.real(j), 1e-13);
      assertEquals(imaginary / Math.sqrt(n), slots.imaginary(j), 1e-13);
    }
  }

  @Test
  void theTailOfTwoTermsIsATriangle() {
    assertEquals(0.25, Overflow.probability(1, 2, 0, 0), 1e-12);
  }

  @Test
  void theTailMatchesASimulation() {
    var random = new Random(3);
    int trials = 100_000;
    int beyond = 0;
    for (int i = 0; i < trials; i++) {
      beyond += Math.abs(Math.rint(random.doubles(32, -0.5, 0.5).sum())) > 3 ? 1 : 0;
    }
    assertEquals(Overflow.probability(1, 32, 0, 3), (double) beyond / trials, 0.002);
  }

  @Test
  void theBoundGrowsWithTheCoefficientsTheWeightAndTheCertainty() {
    assertEquals(15, Overflow.bound(1 << 16, 32, 0.004, 0x1p-128));
    assertEquals(16, Overflow.bound(1 << 16, 32, 0.004, 0x1p-140));
    assertEquals(12, Overflow.bound(1 << 16, 32, 0.004, 0x1p-40));
    assertEquals(11, Overflow.bound(2, 32, 0.004, 0x1p-40));
    assertTrue(Overflow.bound(1 << 16, 192, 0.004, 0x1p-40) > 30);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 15, 16})
  void theCosineDoublesToTheSineNearEveryInteger(int bound) {
    double reach = bound + 0.26;
    double[] series = Cosine.series(reach, 46);
    for (int overflow = -bound; overflow <= bound; overflow++) {
      for (double message : new double[] {-0.01, 0, 0.003}) {
        double u = (overflow + message - 0.25) / reach;
        double value = ChebyshevSeries.evaluate(series, 2 * u * u - 1);
        for (int i = 0; i < Cosine.DOUBLE_ANGLES; i++) {
          value = 2 * value * value - 1;
        }
        assertEquals(Math.sin(2 * Math.PI * message), value, 0x1p-41);
      }
    }
  }

  @Test
  void theFullSizeBudgetLeavesRoomForSpecialPrimes() {
    var budget = new Budget(
        new Goal(1 << 16, 1 << 15, 0x1p50, 0x1p40, 0x1p40, 1, 0x1p-128, 64),
        new Supply.Fitted(1 << 16));
    long[] primes = budget.extend(new long[0]);
    assertEquals(budget.limbs(), Arrays.stream(primes).distinct().count());
    assertTrue(Arrays.stream(primes).allMatch(q -> q < 1L << 50));
    assertTrue(Arrays.stream(primes).mapToDouble(Bits::of).sum() < 1747 - 410 - 350);
    assertTrue(budget.target.error() < 0x1p-24);
    assertTrue(budget.failureProbability() <= 0x1p-128);
  }

  private static Complexes times(ComplexDiagonals matrix, Complexes x) {
    Complexes product = Complexes.zero(x.length());
    matrix.diagonals().forEach((step, d) -> {
      for (int j = 0; j < x.length(); j++) {
        product.add(
            j,
            d.real(j) * x.real(j + step) - d.imaginary(j) * x.imaginary(j + step),
            d.real(j) * x.imaginary(j + step) + d.imaginary(j) * x.real(j + step));
      }
    });
    return product;
  }
}
