package org.polyring.schemes.ckks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.SecretKey;

class SignTest {
  @Test
  void aMinimaxFitHasTheKnownLeastErrors() {
    // The best cubic for x^4 leaves T_4/8, and the best quadratic for |x| is x² + 1/8.
    assertEquals(
        0.125, Chebyshev.minimax(x -> x * x * x * x, -1, 1, 3).maxError(x -> x * x * x * x), 1e-9);
    assertEquals(0.125, Chebyshev.minimax(Math::abs, -1, 1, 2).applyAsDouble(0), 1e-6);
    // Bernstein's constant, which the degree times the error of |x| tends to.
    assertEquals(0.2802, 126 * Chebyshev.minimax(Math::sqrt, 0, 1, 63).maxError(Math::sqrt), 1e-3);
    assertTrue(Chebyshev.minimax(Math::exp, 2, 3, 31).maxError(Math::exp) < 1e-12);
    assertThrows(IllegalArgumentException.class, () -> Chebyshev.minimax(Math::log, 0, 1, 7));
  }

  @ParameterizedTest
  @CsvSource({"1, 0.5", "0.5, 1e-12", "0.01, 1e-6", "1e-4, 0.01", "1e-9, 1e-9"})
  void theErrorHoldsOutsideTheGapAndTheLowerBoundInside(double gap, double error) {
    Sign sign = Sign.builder(gap, error).build();
    assertTrue(sign.error() <= error);
    for (int i = 0; i <= 5000; i++) {
      double outside = Math.pow(gap, i / 5000.0), inside = gap * i / 5000;
      assertEquals(1, sign.applyAsDouble(outside), sign.error());
      assertEquals(-1, sign.applyAsDouble(-outside), sign.error());
      assertTrue(sign.applyAsDouble(inside) <= 1 + sign.error());
      assertTrue(sign.applyAsDouble(inside) >= sign.leastFrom(inside) - 1e-7);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void encryptedSignsKeepTheirError(boolean bootstraps) {
    var builder = CkksParameters.builder().insecureDegree(128).scaleBits(34);
    CkksParameters parameters =
        (bootstraps ? builder.depth(5).bootstrapping() : builder.depth(18)).build();
    Sign sign = Sign.of(parameters, 0.001, 1e-4);
    Ckks ckks = Ckks.of(parameters);
    SecretKey secret = ckks.newSecretKey();
    CkksEvaluator on = ckks.evaluator(secret.evaluationKeys(
        sign.keyRequest().and(bootstraps ? KeyRequest.bootstrapping() : KeyRequest.none())));
    double[] x = IntStream.range(0, 60)
        .mapToDouble(i -> (i % 2 == 0 ? 0.9999 : -0.9999) * Math.pow(0.0011, i / 59.0))
        .toArray();
    double[] y = ckks.decrypt(sign.evaluate(on, ckks.encrypt(x, -1, 1, secret)), secret);
    for (int i = 0; i < y.length; i++) {
      assertEquals(i < x.length ? Math.signum(x[i]) : 0, y[i], 1e-4);
    }
    assertThrows(NoiseException.class, () -> sign.evaluate(on, ckks.encrypt(x, -2, 2, secret)));
  }

  @Test
  void noiseThatWouldCloseTheGapIsRefused() {
    CkksParameters coarse =
        CkksParameters.builder().insecureDegree(1024).scaleBits(25).depth(5).build();
    var refusal = assertThrows(IllegalArgumentException.class, () -> Sign.of(coarse, 1e-6, 0.1));
    assertTrue(refusal.getMessage().contains("raise scaleBits"), refusal.getMessage());
  }

  /** The powers are noisiest at the ends and in the middle, and a narrow interval bends their scales. */
  @ParameterizedTest
  @CsvSource({"3, 1", "7, 0.51", "15, 0.7", "31, 1", "31, 0.58", "127, 0.81"})
  void aPolynomialAddsNoMoreThanItsStatedNoise(int degree, double radius) {
    Chebyshev p = Chebyshev.of(
        -radius, radius, new Random(degree).doubles(degree + 1, 0, 0.3).toArray());
    CkksParameters parameters =
        CkksParameters.builder().insecureDegree(512).depth(p.depth()).build();
    Ckks ckks = Ckks.of(parameters);
    SecretKey secret = ckks.newSecretKey();
    CkksEvaluator on = ckks.evaluator(secret.evaluationKeys(KeyRequest.multiplication()));
    for (double at : new double[] {-radius, 0, radius}) {
      double[] x = new double[256];
      Arrays.fill(x, at);
      CkksCiphertext encrypted = ckks.encrypt(x, -radius, radius, secret);
      double[] argument = ckks.decrypt(encrypted, secret);
      double[] y = ckks.decrypt(on.evaluate(p, encrypted), secret);
      double squares = IntStream.range(0, 256)
          .mapToDouble(i -> Math.pow(y[i] - p.applyAsDouble(argument[i]), 2))
          .sum();
      // The real parts hold half of the error's square.
      double ratio =
          Math.sqrt(2 * squares / 256) / SlotNoise.of(parameters).ofPolynomial(p.coefficients());
      assertTrue(ratio < 1, degree + " at " + at + ": " + ratio);
    }
  }
}
