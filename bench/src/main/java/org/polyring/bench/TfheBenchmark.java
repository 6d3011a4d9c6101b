package org.polyring.bench;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.polyring.schemes.tfhe.LookupTable;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheEvaluator;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** TFHE's table lookup with its key switch, on one thread. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class TfheBenchmark extends BenchmarkBase {
  /** The parameter sets of 128 bits. */
  public enum ParameterSet {
    GATES,
    UINT4
  }

  private static final int BATCH = 16;

  @Param("GATES")
  public ParameterSet set;

  private TfheEvaluator on;
  private LookupTable successor;
  private List<TfheCiphertext> inputs;

  @Setup
  public void prepare() {
    Tfhe tfhe = Tfhe.of(
        switch (set) {
          case GATES -> TfheParameters.GATES;
          case UINT4 -> TfheParameters.UINT4;
        });
    int modulus = tfhe.parameters().messageModulus();
    successor = tfhe.table(m -> (m + 1) % modulus);
    try (TfheSecretKey secret = tfhe.newSecretKey()) {
      on = tfhe.evaluator(secret.evaluationKeys());
      inputs = IntStream.range(0, BATCH)
          .mapToObj(i -> tfhe.encrypt(i % modulus, secret))
          .toList();
    }
  }

  @Benchmark
  public TfheCiphertext lookup() {
    return on.bootstrap(inputs.get(0), successor);
  }

  /** The time is that of one lookup in a batch of 16. */
  @Benchmark
  @OperationsPerInvocation(BATCH)
  public List<TfheCiphertext> batch() {
    return on.bootstrap(inputs, successor);
  }
}
