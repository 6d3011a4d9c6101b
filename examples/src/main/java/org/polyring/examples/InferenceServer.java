package org.polyring.examples;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;

/** Runs a network on the query that {@link InferenceClient} left in a folder. It has no secret. */
final class InferenceServer {
  /**
   * On [-1, 1] a polynomial takes the fewest levels. So the weights are divided by the reach, and
   * the sigmoid multiplies by it again.
   */
  private static final Chebyshev SIGMOID =
      Chebyshev.approximate(u -> Network.sigmoid(Network.REACH * u), -1, 1, 15);

  private InferenceServer() {}

  /** What both sides agree on. With no more slots than a layer is wide, the weights stay small. */
  static CkksParameters.Builder parameters() {
    return CkksParameters.builder()
        .slots(256)
        .inputRange(-1, 1)
        .depth(2 * (1 + SIGMOID.depth()))
        .scaleBits(40);
  }

  static void serve(CkksParameters parameters, Path folder, Report report) throws IOException {
    Ckks ckks = Ckks.of(parameters);
    CkksEvaluator on;
    CkksCiphertext x;
    try (InputStream keys = Files.newInputStream(folder.resolve("keys"));
        InputStream query = Files.newInputStream(folder.resolve("query"))) {
      on = ckks.evaluator(ckks.readEvaluationKeys(keys));
      x = ckks.readCiphertext(query);
    }
    for (double[][] weights : Network.of(parameters.slotCount()).layers()) {
      CkksMatrix matrix = CkksMatrix.of(parameters, divided(weights));
      CkksCiphertext input = x;
      // The worst case of a row's sum is far past the reach, so the server vouches for it.
      x = report.time(
          "a layer", () -> on.evaluate(SIGMOID, on.assume(on.multiply(matrix, input), -1, 1)));
    }
    try (OutputStream answer = Files.newOutputStream(folder.resolve("answer"))) {
      x.writeTo(answer);
    }
    report.line("Wrote the answer, with about %.0f bits of precision.", x.precisionBits());
  }

  private static double[][] divided(double[][] weights) {
    return Arrays.stream(weights)
        .map(row -> Arrays.stream(row).map(weight -> weight / Network.REACH).toArray())
        .toArray(double[][]::new);
  }
}
