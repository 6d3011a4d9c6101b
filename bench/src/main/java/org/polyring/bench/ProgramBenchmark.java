package org.polyring.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ir.CompiledFunction;
import org.polyring.ir.DataValue;
import org.polyring.ir.Program;
import org.polyring.ir.Tensor;
import org.polyring.ir.TensorType;
import org.polyring.ir.Type;

/** The example's BFV multiply and relinearize at N = 8192, compiled and written by hand. */
public class ProgramBenchmark extends BenchmarkBase {
  private CompiledFunction function;
  private HandWrittenBfv byHand;
  private List<Poly> x;
  private List<Poly> y;
  private List<Poly> key;
  private Object[] arguments;

  @Setup
  public void prepare() throws IOException {
    try (InputStream in = requireNonNull(ProgramBenchmark.class.getResourceAsStream("/bfv.mlir"))) {
      function =
          Program.parse(new String(in.readAllBytes(), UTF_8)).compile("multiply_relinearize");
    }
    var keyType = (TensorType) function.parameterTypes().get(2);
    Ring qs = Ring.of(((Type.Polynomial) keyType.element()).ring());
    byHand = new HandWrittenBfv(qs.degree());
    x = random(qs.limbs(0, 3), 2, 0);
    y = random(qs.limbs(0, 3), 2, 2);
    key = random(qs, 6, 4);
    arguments = new Object[] {fresh(x), fresh(y), Tensor.of(keyType, key)};
    if (!compiled().equals(List.of(fresh(handWritten())))) {
      throw new IllegalStateException("the two versions disagree");
    }
  }

  private static List<Poly> random(Ring ring, int count, int seed) {
    return IntStream.range(0, count).mapToObj(i -> Inputs.poly(ring, seed + i)).toList();
  }

  private static DataValue fresh(List<Poly> parts) {
    return DataValue.of("Ciphertext", "Fresh", parts.toArray());
  }

  @Benchmark
  public List<Object> compiled() {
    return function.call(arguments);
  }

  @Benchmark
  public List<Poly> handWritten() {
    return byHand.multiplyRelinearize(x, y, key);
  }
}
