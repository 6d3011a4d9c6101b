package org.polyring.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.polyring.ir.EncryptedFunction;
import org.polyring.ir.Program;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Steps;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;

/** The example's dot product in BGV at N = 8192: compiled, and as the same steps written by hand. */
public class EncryptedProgramBenchmark extends BenchmarkBase {
  private EncryptedFunction.Evaluator evaluator;
  private List<Ciphertext> inputs;
  private Steps<BgvCiphertext> steps;
  private BgvCiphertext sum;
  private BgvCiphertext term;

  @Setup
  public void prepare() throws IOException {
    EncryptedFunction function;
    try (InputStream in = requireNonNull(getClass().getResourceAsStream("/dot_product.mlir"))) {
      function = Program.parse(new String(in.readAllBytes(), UTF_8)).compileEncrypted();
    }
    try (SecretKey secret = function.newSecretKey()) {
      EvaluationKeys keys = secret.evaluationKeys(function.keyRequest());
      evaluator = function.evaluator(keys);
      steps = ((Bgv) function.scheme()).evaluator(keys).steps();
      sum = steps.newCiphertext();
      term = steps.newCiphertext();
      int[] x = {1, 2, 3, 4, 5, 6, 7, 8};
      inputs = function.encrypt(secret, x, x);
      if (!compiled().get(0).polynomials().equals(handWritten().polynomials())) {
        throw new IllegalStateException("the two versions disagree");
      }
    }
  }

  @Benchmark
  public List<Ciphertext> compiled() {
    return evaluator.evaluate(inputs);
  }

  /** Works in two buffers, and allocates only its result. */
  @Benchmark
  public BgvCiphertext handWritten() {
    steps.multiply((BgvCiphertext) inputs.get(0), (BgvCiphertext) inputs.get(1), term);
    steps.relinearize(term, sum);
    for (int shift = 1; shift < 8; shift *= 2) {
      steps.add(sum, steps.rotate(sum, shift, term), sum);
    }
    return steps.rescale(sum, steps.newCiphertext());
  }
}
