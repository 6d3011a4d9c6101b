package org.polyring.schemes.integer;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.EngineUnderTest.ENGINE;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;

/** Matrices and polynomials in BGV and BFV. */
class IntegerCircuitsTest {
  private final Random random = new Random(17);

  /** A scheme with its keys, which checks each result and its estimate. */
  private static final class Session<C extends IntegerCiphertext> {
    private final IntegerScheme<C> scheme;
    private final SecretKey secret;

    Session(IntegerScheme<C> scheme) {
      this.scheme = scheme;
      this.secret = scheme.newSecretKey();
    }

    void check(List<IntegerMatrix> matrices, long[] polynomial, long[] x, long[] expected) {
      KeyRequest request = matrices.stream()
          .map(IntegerMatrix::keyRequest)
          .reduce(KeyRequest.multiplication(), KeyRequest::and);
      IntegerEvaluator<C> on = scheme.evaluator(secret.evaluationKeys(request), ENGINE);
      C y = scheme.encrypt(x, secret.publicKey());
      for (IntegerMatrix matrix : matrices) {
        y = on.multiply(matrix, y);
      }
      y = polynomial.length == 0 ? y : on.evaluate(polynomial, y);
      assertArrayEquals(expected, scheme.decrypt(y, secret));
      assertTrue(y.noiseBudget() <= scheme.measureNoiseBudget(y, secret));
    }
  }

  private static List<Session<?>> sessions(long t, int depth) {
    return List.of(
        new Session<>(Bgv.of(BgvParameters.builder()
            .insecureDegree(64)
            .plaintextModulus(t)
            .depth(depth)
            .build())),
        new Session<>(Bfv.of(BfvParameters.builder()
            .insecureDegree(64)
            .plaintextModulus(t)
            .depth(depth)
            .build())));
  }

  @ParameterizedTest
  @CsvSource({
    "65537, 0, 1",
    "65537, 1, 1",
    "65537, 2, 2",
    "65537, 3, 2",
    "65537, 7, 3",
    "65537, 8, 4",
    "65537, 31, 5",
    "65537, 63, 6",
    "17, 15, 4",
    "256, 7, 3",
    "2, 5, 3"
  })
  void aPolynomialFitsTheDepthOfItsDegree(long t, int degree, int depth) {
    long[] polynomial = random.longs(degree + 1, -t, t).toArray();
    for (Session<?> session : sessions(t, depth)) {
      long[] x = random.longs(session.scheme.parameters().slotCount(), 0, t).toArray();
      session.check(List.of(), polynomial, x, at(polynomial, x, t));
    }
  }

  @ParameterizedTest
  @CsvSource({"65537, 32, 32", "65537, 3, 7", "17, 4, 4", "256, 1, 1"})
  void aMatrixActsOnEachRowAndFeedsAPolynomial(long t, int rows, int columns) {
    long[][] entries = matrix(rows, columns, t);
    long[] polynomial = {3, 0, -1, 5};
    for (Session<?> session : sessions(t, 3)) {
      IntegerParameters parameters = session.scheme.parameters();
      long[] x = random.longs(parameters.slotCount(), 0, t).toArray();
      long[] product = times(entries, x, Math.max(1, x.length / 2), t);
      List<IntegerMatrix> matrix = List.of(IntegerMatrix.of(parameters, entries));
      session.check(matrix, new long[0], x, product);
      long[] values = at(polynomial, product, t);
      // The slots past the matrix's rows are unused, and do not get the constant.
      Arrays.setAll(values, i -> i % parameters.rowLength() < rows ? values[i] : 0);
      session.check(matrix, polynomial, x, values);
      assertTrue(session
          .secret
          .evaluationKeys(IntegerMatrix.keyRequest(parameters, rows, columns))
          .covers(matrix.get(0).keyRequest()));
    }
  }

  @Test
  void periodicMatricesAndDiagonals() {
    long[][] entries = matrix(8, 8, 65537);
    long[] block = random.longs(8, 0, 65537).toArray();
    long[] x = IntStream.range(0, 64).mapToLong(i -> block[i % 8] + i / 32).toArray();
    long[] product = times(entries, x, 8, 65537);
    long[] expected = IntStream.range(0, 64)
        .mapToLong(i ->
            Math.floorMod(2 * product[i / 32 * 32 + (i + 31) % 32] - i % 2 * product[i], 65537))
        .toArray();
    for (Session<?> session : sessions(65537, 2)) {
      IntegerParameters parameters = session.scheme.parameters();
      List<IntegerMatrix> matrices = List.of(
          IntegerMatrix.periodic(parameters, entries),
          IntegerMatrix.ofDiagonals(parameters, new int[] {-1, 0}, new long[][] {{2}, {0, -1}}));
      session.check(matrices, new long[0], x, expected);
    }
  }

  @Test
  void throwsRatherThanRunOutOfNoise() {
    long[] polynomial = random.longs(64, 1, 65537).toArray();
    long[] x = new long[64];
    for (Session<?> session : sessions(65537, 1)) {
      IntegerMatrix matrix = IntegerMatrix.of(session.scheme.parameters(), matrix(32, 32, 65537));
      List<IntegerMatrix> many = Stream.generate(() -> matrix).limit(8).toList();
      assertThrows(NoiseException.class, () -> session.check(List.of(), polynomial, x, x));
      assertThrows(NoiseException.class, () -> session.check(many, new long[0], x, x));
    }
  }

  private long[][] matrix(int rows, int columns, long t) {
    return Stream.generate(() -> random.longs(columns, -t, t).toArray())
        .limit(rows)
        .toArray(long[][]::new);
  }

  /** The matrix times each block of x. */
  private static long[] times(long[][] matrix, long[] x, int block, long t) {
    long[] product = new long[x.length];
    for (int start = 0; start < x.length; start += block) {
      for (int i = 0; i < matrix.length; i++) {
        for (int j = 0; j < matrix[i].length; j++) {
          product[start + i] = Math.floorMod(product[start + i] + matrix[i][j] * x[start + j], t);
        }
      }
    }
    return product;
  }

  private static long[] at(long[] polynomial, long[] x, long t) {
    return Arrays.stream(x)
        .map(point -> {
          long value = 0;
          for (int k = polynomial.length - 1; k >= 0; k--) {
            value = Math.floorMod(value * point + polynomial[k], t);
          }
          return value;
        })
        .toArray();
  }
}
