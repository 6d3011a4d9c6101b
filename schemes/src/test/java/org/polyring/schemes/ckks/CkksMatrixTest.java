package org.polyring.schemes.ckks;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.EngineUnderTest.ENGINE;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertExhausted;
import static org.polyring.schemes.Fixtures.assertRefused;
import static org.polyring.schemes.Fixtures.assertTooLarge;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.NttPoly;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;

class CkksMatrixTest {
  private final Random random = new Random(13);

  private static Ckks scheme(int slots) {
    return Ckks.of(CkksParameters.builder()
        .insecureDegree(128)
        .slots(slots)
        .depth(3)
        .inputRange(-1, 1)
        .build());
  }

  @ParameterizedTest
  @CsvSource({"64, 64, 64", "64, 5, 9", "64, 33, 2", "16, 16, 16", "16, 1, 16", "2, 2, 2", "1, 1, 1"
  })
  void readsItsColumnsAndWritesItsRows(int slots, int rows, int columns) {
    Ckks ckks = scheme(slots);
    double[][] entries = matrix(rows, columns);
    double[] x = values(slots);
    SecretKey secret = ckks.newSecretKey();
    CkksEvaluator on = ckks.evaluator(
        secret.evaluationKeys(CkksMatrix.keyRequest(ckks.parameters(), rows, columns)), ENGINE);
    CkksMatrix matrix = CkksMatrix.of(ckks.parameters(), entries);
    assertTrue(on.keys().covers(matrix.keyRequest()));

    // Twice, since the second product is at another level than the cached one.
    CkksCiphertext y = on.multiply(matrix, on.multiply(matrix, ckks.encrypt(x, secret)));
    assertArrayEquals(times(entries, times(entries, x)), ckks.decrypt(y, secret), 1e-7);
    assertEquals(1, y.level());
    assertEquals(ckks.parameters().scale(1), y.scale());
  }

  @Test
  void aPeriodicMatrixActsOnEachRepetition() {
    Ckks ckks = scheme(64);
    double[][] entries = matrix(6, 8);
    double[] x = values(8);
    CkksMatrix matrix = CkksMatrix.periodic(ckks.parameters(), entries);
    SecretKey secret = ckks.newSecretKey();
    CkksCiphertext y = ckks.evaluator(secret.evaluationKeys(matrix.keyRequest()), ENGINE)
        .multiply(matrix, ckks.encrypt(repeated(x), secret));
    assertArrayEquals(repeated(times(entries, x)), ckks.decrypt(y, secret), 1e-8);
  }

  @Test
  void complexDiagonalsOfAnyPeriodGiveTheEstimatedPrecision() {
    Ckks ckks = scheme(64);
    int[] steps = {-17, -2, -1, 0, 1, 5, 96};
    double[][] real = IntStream.range(0, 7).mapToObj(k -> values(1 << k)).toArray(double[][]::new);
    double[][] imaginary = Stream.of(real).map(d -> values(d.length)).toArray(double[][]::new);
    double[] x = values(64);
    double[][] expected = new double[2][64];
    for (int k = 0; k < steps.length; k++) {
      for (int j = 0; j < 64; j++) {
        expected[0][j] += real[k][j % (1 << k)] * x[(j + steps[k]) & 63];
        expected[1][j] += imaginary[k][j % (1 << k)] * x[(j + steps[k]) & 63];
      }
    }
    CkksMatrix matrix = CkksMatrix.ofDiagonals(ckks.parameters(), steps, real, imaginary);
    SecretKey secret = ckks.newSecretKey();
    CkksSteps on =
        ckks.evaluator(secret.evaluationKeys(matrix.keyRequest()), ENGINE).steps();
    CkksCiphertext y = ckks.encrypt(x, secret.publicKey());
    on.multiply(matrix, y, 0x1p41, y);
    assertEquals(0x1p81 / (double) ckks.parameters().prime(3), y.scale());
    double measured = Errors.precisionBits(expected, ckks.decryptComplex(y, secret));
    assertBetween(y.precisionBits() - 1, y.precisionBits() + 3, measured);
  }

  @Test
  void aRefusedProductLeavesOutAlone() {
    Ckks ckks = scheme(4);
    CkksMatrix matrix = CkksMatrix.of(ckks.parameters(), matrix(4, 4));
    SecretKey secret = ckks.newSecretKey();
    CkksEvaluator on = ckks.evaluator(secret.evaluationKeys(matrix.keyRequest()), ENGINE);
    CkksSteps keyless =
        ckks.evaluator(secret.evaluationKeys(KeyRequest.none()), ENGINE).steps();
    CkksCiphertext x = ckks.encrypt(values(4), secret);
    List<NttPoly> before = x.polynomials().stream().map(NttPoly::copy).toList();
    assertRefused("rotations(1)", () -> keyless.multiply(matrix, x, 0x1p40, x));
    assertEquals(before, x.polynomials());

    assertExhausted("depth", () -> on.multiply(matrix, on.toLevel(x, 0)));
    assertRefused(
        "secret", () -> on.multiply(matrix, ckks.encrypt(values(4), ckks.newSecretKey())));
    assertRefused(
        "the matrix", () -> on.multiply(CkksMatrix.of(scheme(8).parameters(), matrix(4, 4)), x));
    assertRefused(
        "relinearize", () -> on.multiply(matrix, keyless.multiply(x, x, keyless.newCiphertext())));
  }

  @Test
  void refusesWhatIsNoMatrix() {
    CkksParameters parameters = scheme(4).parameters();
    assertRefused("rows is 0", () -> CkksMatrix.of(parameters, new double[0][]));
    assertRefused("columns is 5", () -> CkksMatrix.of(parameters, matrix(2, 5)));
    assertRefused("row 1 has 1", () -> CkksMatrix.of(parameters, new double[][] {{1, 2}, {3}}));
    assertRefused("NaN", () -> CkksMatrix.of(parameters, new double[][] {{Double.NaN}}));
    assertRefused(
        "twice", () -> CkksMatrix.ofDiagonals(parameters, new int[] {-1, 3}, matrix(2, 4)));
    assertRefused(
        "power of two", () -> CkksMatrix.ofDiagonals(parameters, new int[1], matrix(1, 3)));
    assertRefused(
        "diagonals is 2", () -> CkksMatrix.ofDiagonals(parameters, new int[1], matrix(2, 4)));
  }

  @Test
  void refusesAMatrixLargerThanTheHeap() {
    CkksParameters large = CkksParameters.builder().degree(1 << 17).build();
    assertTooLarge(() -> CkksMatrix.of(large, matrix(1, 1 << 16)));
  }

  private double[] values(int count) {
    return random.doubles(count, -1, 1).toArray();
  }

  private double[][] matrix(int rows, int columns) {
    return Stream.generate(() -> values(columns)).limit(rows).toArray(double[][]::new);
  }

  private static double[] repeated(double[] values) {
    return IntStream.range(0, 64).mapToDouble(i -> values[i % values.length]).toArray();
  }

  private static double[] times(double[][] matrix, double[] x) {
    double[] product = new double[x.length];
    for (int i = 0; i < matrix.length; i++) {
      for (int j = 0; j < matrix[i].length; j++) {
        product[i] += matrix[i][j] * x[j];
      }
    }
    return product;
  }
}
