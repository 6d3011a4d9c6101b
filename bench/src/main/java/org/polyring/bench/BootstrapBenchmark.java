package org.polyring.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;

/** The CKKS bootstrap of {@link BootstrapCase}. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class BootstrapBenchmark extends BenchmarkBase {
  /** A toy degree. The secure one takes {@code -p degree=65536 -jvmArgsAppend -Xmx12g}. */
  @Param("1024")
  public int degree;

  private CkksEvaluator on;
  private CkksCiphertext complex;
  private CkksCiphertext real;

  @Setup
  public void prepare() {
    var setUp = BootstrapCase.of(degree);
    on = setUp.on();
    complex = setUp.exhausted(Inputs.reals(degree / 2, 1), Inputs.reals(degree / 2, 2));
    real = setUp.exhausted(Inputs.reals(degree / 2, 1));
  }

  @Benchmark
  public CkksCiphertext complex() {
    return on.bootstrap(complex);
  }

  @Benchmark
  public CkksCiphertext real() {
    return on.bootstrap(real);
  }
}
