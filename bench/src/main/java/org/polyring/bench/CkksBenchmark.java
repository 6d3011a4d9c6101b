package org.polyring.bench;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;

/** CKKS on real values in [-1, 1], with the default scale and guard prime. */
public class CkksBenchmark extends SchemeBenchmark<CkksCiphertext, double[]> {
  @Override
  Ckks newScheme() {
    return Ckks.of(
        CkksParameters.builder().degree(degree).depth(depth).inputRange(-1, 1).build());
  }

  @Override
  double[] values(int count, long seed) {
    return Inputs.reals(count, seed);
  }

  @Override
  UnaryOperator<CkksCiphertext> newMatrixProduct(SecretKey secret) {
    Ckks ckks = newScheme();
    var rows = new double[matrixSize][];
    Arrays.setAll(rows, row -> values(matrixSize, row));
    CkksMatrix matrix = CkksMatrix.of(ckks.parameters(), rows);
    CkksEvaluator on = ckks.evaluator(secret.evaluationKeys(matrix.keyRequest()));
    return x -> on.multiply(matrix, x);
  }

  @Override
  UnaryOperator<CkksCiphertext> newPolynomial(EvaluationKeys keys) {
    Chebyshev series = Chebyshev.of(-1, 1, values(polynomialDegree + 1, 0));
    CkksEvaluator on = newScheme().evaluator(keys);
    return x -> on.evaluate(series, x);
  }
}
