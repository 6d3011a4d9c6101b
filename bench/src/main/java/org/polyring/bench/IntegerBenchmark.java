package org.polyring.bench;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerEvaluator;
import org.polyring.schemes.integer.IntegerMatrix;
import org.polyring.schemes.integer.IntegerScheme;

/**
 * What BGV and BFV share, on residues modulo 786433.
 *
 * @param <C> the ciphertexts
 */
public abstract class IntegerBenchmark<C extends IntegerCiphertext>
    extends SchemeBenchmark<C, long[]> {
  /** It gives N slots up to degree 2^17. */
  static final long PLAINTEXT_MODULUS = 786433;

  @Override
  abstract IntegerScheme<C> newScheme();

  @Override
  long[] values(int count, long seed) {
    return Inputs.residues(count, PLAINTEXT_MODULUS, seed);
  }

  @Override
  UnaryOperator<C> newMatrixProduct(SecretKey secret) {
    IntegerScheme<C> scheme = newScheme();
    var rows = new long[matrixSize][];
    Arrays.setAll(rows, row -> values(matrixSize, row));
    IntegerMatrix matrix = IntegerMatrix.of(scheme.parameters(), rows);
    IntegerEvaluator<C> on = scheme.evaluator(secret.evaluationKeys(matrix.keyRequest()));
    return x -> on.multiply(matrix, x);
  }

  @Override
  UnaryOperator<C> newPolynomial(EvaluationKeys keys) {
    long[] coefficients = values(polynomialDegree + 1, 0);
    IntegerEvaluator<C> on = newScheme().evaluator(keys);
    return x -> on.evaluate(coefficients, x);
  }
}
