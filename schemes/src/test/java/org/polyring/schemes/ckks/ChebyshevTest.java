package org.polyring.schemes.ckks;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.schemes.EngineUnderTest.ENGINE;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertExhausted;
import static org.polyring.schemes.Fixtures.assertRefused;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;

class ChebyshevTest {
  private static final Ckks CKKS = Ckks.of(
      CkksParameters.builder().insecureDegree(256).depth(8).inputRange(-1, 1).build());
  private static final SecretKey SECRET = CKKS.newSecretKey();
  private static final CkksEvaluator ON =
      CKKS.evaluator(SECRET.evaluationKeys(KeyRequest.multiplication()), ENGINE);

  private final Random random = new Random(5);

  @ParameterizedTest
  @CsvSource({
    "0, -1, 1, 1",
    "1, -1, 1, 1",
    "2, -1, 1, 2",
    "3, -1, 1, 2",
    "4, -1, 1, 3",
    "7, -1, 1, 3",
    "16, -1, 1, 5",
    "27, -1, 1, 5",
    "63, -1, 1, 6",
    "127, -1, 1, 7",
    "31, 0, 1, 5",
    "31, 2, 3.9, 5",
    "15, 0.5, 0.6, 4",
    "1, -8, 8, 1",
    "3, -2, 2, 2",
    "7, -2, 2, 4",
    "31, -20, 100, 6"
  })
  void takesTheLeastDepthAndLandsOnTheScale(int degree, double lower, double upper, int depth) {
    Chebyshev p = Chebyshev.of(lower, upper, random.doubles(degree + 1, -1, 1).toArray());
    double[] x = random.doubles(128, lower, upper).toArray();
    CkksCiphertext y = ON.evaluate(p, CKKS.encrypt(x, lower, upper, SECRET.publicKey()));
    assertEquals(depth, p.depth());
    assertEquals(8 - depth, y.level());
    assertEquals(CKKS.parameters().scale(y.level()), y.scale());
    double measured = Errors.precisionBits(
        Errors.real(Arrays.stream(x).map(p).toArray()), CKKS.decryptComplex(y, SECRET));
    assertBetween(
        Math.max(14, y.precisionBits() - 1), degree == 0 ? 60 : y.precisionBits() + 10, measured);
  }

  @Test
  void approximatesAFunctionOnAnInterval() {
    Chebyshev log = Chebyshev.approximate(Math::log, 1, 9, 31);
    assertBetween(1e-12, 1e-10, log.maxError(Math::log));
    double[] x = random.doubles(128, 1, 9).toArray();
    assertArrayEquals(
        Arrays.stream(x).map(Math::log).toArray(),
        CKKS.decrypt(ON.evaluate(log, CKKS.encrypt(x, 1, 9, SECRET)), SECRET),
        1e-7);
  }

  @Test
  void anOddFunctionHasNoEvenTerms() {
    double[] coefficients = Chebyshev.approximate(Math::tanh, -4, 4, 63).coefficients();
    for (int k = 0; k < coefficients.length; k += 2) {
      assertEquals(0, coefficients[k]);
    }
  }

  @Test
  void takesAndGivesAnyScaleInPlace() {
    Chebyshev p = Chebyshev.ofPowers(-1, 1, 1, -2, 0, 0, 0, 0, 0, 3);
    for (double scale : new double[] {0x1.8p33, 0x1.2p40, 0x1p50}) {
      CkksCiphertext x = CKKS.encrypt(CKKS.encode(new double[] {0.5, -1}), 6, scale, SECRET);
      ON.steps().evaluate(p, x, 1e11, x);
      assertEquals(1e11, x.scale());
      assertEquals(scale == 0x1p50 ? 2 : 3, x.level());
      assertArrayEquals(
          new double[] {3.0 / 128, 0, 0}, Arrays.copyOf(CKKS.decrypt(x, SECRET), 3), 1e-5);
    }
  }

  @Test
  void aWideIntervalNeedsAProductToBeRescaled() {
    Chebyshev p = Chebyshev.approximate(Math::sin, -8, 8, 31);
    CkksCiphertext x = CKKS.encrypt(new double[] {2}, 0, 2, SECRET);
    ON.steps().multiplyAndRelinearize(x, x, x);
    assertEquals(Math.sin(4), CKKS.decrypt(ON.evaluate(p, x), SECRET)[0], 1e-6);
    assertRefused("rescale", () -> ON.steps().evaluate(p, x, 0x1p40, x));
  }

  @Test
  void refusesBadRequests() {
    Chebyshev p = Chebyshev.approximate(Math::exp, -1, 1, 7);
    CkksCiphertext x = CKKS.encrypt(new double[] {1}, SECRET);
    assertExhausted("3 levels, but 2", () -> ON.evaluate(p, ON.toLevel(x, 2)));
    assertRefused("multiplication()", () -> CKKS.evaluator().evaluate(p, x));
    assertExhausted("[0, 1]", () -> ON.evaluate(Chebyshev.approximate(Math::exp, 0, 1, 3), x));
    assertRefused("interval", () -> Chebyshev.of(1, 1, 1));
    assertRefused("interval", () -> Chebyshev.of(Double.NaN, 1, 1));
    assertRefused("degree is -1", () -> Chebyshev.of(0, 1));
    assertRefused("degree is 4096", () -> Chebyshev.approximate(Math::exp, 0, 1, 4096));
    assertRefused("coefficient 1", () -> Chebyshev.of(0, 1, 1, Double.NaN));
    assertRefused("finite on the interval", () -> Chebyshev.approximate(Math::log, -1, 1, 3));
  }
}
