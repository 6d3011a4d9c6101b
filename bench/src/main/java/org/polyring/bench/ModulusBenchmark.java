package org.polyring.bench;

import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.polyring.ntt.Modulus;

/** Reduction and elementwise arithmetic on arrays. */
public class ModulusBenchmark extends BenchmarkBase {
  @Param("4096")
  public int length;

  @Param({"50", "60"})
  public int bits;

  private Modulus modulus;
  private long[] unreduced;
  private long[] a;
  private long[] b;
  private long[] out;

  @Setup
  public void prepare() {
    long q = Inputs.prime(1, bits);
    modulus = Modulus.of(q);
    unreduced = new SplittableRandom(0).longs(length).toArray();
    a = Inputs.residues(length, q, 1);
    b = Inputs.residues(length, q, 2);
    out = new long[length];
  }

  @Benchmark
  public void reduce() {
    modulus.reduce(unreduced, out);
  }

  @Benchmark
  public void add() {
    modulus.add(a, b, out);
  }

  @Benchmark
  public void multiply() {
    modulus.multiply(a, b, out);
  }

  @Benchmark
  public void multiplyByConstant() {
    modulus.multiply(a, b[0], out);
  }

  @Benchmark
  public void multiplyAdd() {
    modulus.multiplyAdd(a, b, out, out);
  }
}
