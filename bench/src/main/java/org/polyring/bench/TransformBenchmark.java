package org.polyring.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.polyring.ntt.NttPlan;

/** Transforms and the fused product on raw arrays. */
public class TransformBenchmark extends BenchmarkBase {
  @Param({"1024", "4096", "16384", "65536"})
  public int degree;

  @Param({"50", "60"})
  public int bits;

  private NttPlan plan;
  private long[] a;
  private long[] b;
  private long[] out;

  @Setup
  public void prepare() {
    long q = Inputs.prime(degree, bits);
    plan = NttPlan.of(degree, q);
    a = Inputs.residues(degree, q, 1);
    b = Inputs.residues(degree, q, 2);
    out = new long[degree];
  }

  @Benchmark
  public void forward() {
    plan.forward(a);
  }

  @Benchmark
  public void inverse() {
    plan.inverse(a);
  }

  @Benchmark
  public void product() {
    plan.multiply(a, b, out);
  }
}
