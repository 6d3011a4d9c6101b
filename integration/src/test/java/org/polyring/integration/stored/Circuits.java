package org.polyring.integration.stored;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerEvaluator;
import org.polyring.schemes.integer.IntegerMatrix;
import org.polyring.schemes.integer.IntegerParameters;

/** Matrices, polynomials and a bootstrap of the input x. The release ran these same circuits. */
final class Circuits {
  /** A computation on x, and what it gives in the clear. */
  @SuppressWarnings("ArrayRecordComponent") // Circuits are never compared.
  record Circuit<C>(String name, UnaryOperator<C> run, double[] expected) {}

  private static final int[] DENSE = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  private static final int[] SPARSE = {0, 1, -3};

  private Circuits() {}

  static KeyRequest keyRequest(CkksParameters parameters) {
    return matrix(parameters, DENSE).keyRequest().and(matrix(parameters, SPARSE).keyRequest());
  }

  static KeyRequest keyRequest(IntegerParameters parameters) {
    return matrix(parameters, DENSE).keyRequest().and(matrix(parameters, SPARSE).keyRequest());
  }

  static List<Circuit<CkksCiphertext>> of(CkksEvaluator on) {
    CkksParameters p = on.parameters();
    return List.of(
        new Circuit<>("dense-matrix", x -> on.multiply(matrix(p, DENSE), x), product(p, DENSE)),
        new Circuit<>("sparse-matrix", x -> on.multiply(matrix(p, SPARSE), x), product(p, SPARSE)),
        polynomial("exponential", on, Chebyshev.approximate(Math::exp, -1, 1, 7)),
        polynomial("odd-polynomial", on, Chebyshev.approximate(v -> Math.tanh(4 * v), -1, 1, 15)),
        polynomial("wide-interval", on, Chebyshev.approximate(Math::sin, -3, 5, 7)));
  }

  static <C extends IntegerCiphertext> List<Circuit<C>> of(IntegerEvaluator<C> on) {
    IntegerParameters p = on.parameters();
    return List.of(
        new Circuit<>("dense-matrix", x -> on.multiply(matrix(p, DENSE), x), product(p, DENSE)),
        new Circuit<>("sparse-matrix", x -> on.multiply(matrix(p, SPARSE), x), product(p, SPARSE)),
        polynomial("cubic", on, 1, -2, 0, 5),
        polynomial("degree-seven", on, 3, 1, 4, 1, 5, 9, 2, 6));
  }

  /** Its input is x at the lowest level. */
  static List<Circuit<CkksCiphertext>> bootstrap(CkksEvaluator on) {
    return List.of(new Circuit<>("bootstrap", x -> on.bootstrap(x), Inputs.x(on.parameters())));
  }

  /** Minus the logarithm of the error's root mean square, over real and imaginary parts. */
  static double precisionBits(double[] expected, double[][] decrypted) {
    double sum = 0;
    for (int i = 0; i < expected.length; i++) {
      sum += Math.pow(decrypted[0][i] - expected[i], 2) + Math.pow(decrypted[1][i], 2);
    }
    return -Math.log(sum / expected.length) / Math.log(4);
  }

  private static Circuit<CkksCiphertext> polynomial(String name, CkksEvaluator on, Chebyshev p) {
    double[] expected = Arrays.stream(Inputs.x(on.parameters())).map(p).toArray();
    return new Circuit<>(name, x -> on.evaluate(p, x), expected);
  }

  private static <C extends IntegerCiphertext> Circuit<C> polynomial(
      String name, IntegerEvaluator<C> on, long... coefficients) {
    double[] values = Inputs.x(on.parameters());
    double[] expected = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      for (int k = coefficients.length - 1; k >= 0; k--) {
        expected[i] = expected[i] * values[i] + (double) coefficients[k];
      }
    }
    return new Circuit<>(name, x -> on.evaluate(coefficients, x), expected);
  }

  private static CkksMatrix matrix(CkksParameters parameters, int[] steps) {
    return CkksMatrix.ofDiagonals(parameters, steps, diagonals(parameters, steps));
  }

  private static IntegerMatrix matrix(IntegerParameters parameters, int[] steps) {
    return IntegerMatrix.ofDiagonals(
        parameters,
        steps,
        Arrays.stream(diagonals(parameters, steps)).map(Inputs::integers).toArray(long[][]::new));
  }

  private static double[][] diagonals(RlweParameters parameters, int[] steps) {
    double[][] diagonals = new double[steps.length][];
    Arrays.setAll(
        diagonals, k -> Arrays.copyOf(Inputs.values(parameters, 10 + k), parameters.degree() / 2));
    return diagonals;
  }

  private static double[] product(RlweParameters parameters, int[] steps) {
    double[][] diagonals = diagonals(parameters, steps);
    double[] x = Inputs.x(parameters);
    int row = parameters.degree() / 2;
    double[] sum = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      for (int k = 0; k < steps.length; k++) {
        sum[i] += diagonals[k][i % row] * x[i - i % row + Math.floorMod(i + steps[k], row)];
      }
    }
    return sum;
  }
}
