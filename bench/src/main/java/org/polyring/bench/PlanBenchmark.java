package org.polyring.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.polyring.ntt.NttPlan;
import org.polyring.ntt.NttPrimes;

/** What comes before the first product. */
public class PlanBenchmark extends BenchmarkBase {
  @Param({"4096", "65536"})
  public int degree;

  /** Plans are cached weakly. So many come between two uses of a prime that it has been dropped. */
  private long[] primes;

  private long[] zeros;
  private int next;

  @Setup
  public void prepare() {
    primes = NttPrimes.find(degree, 50, (1 << 26) / degree);
    zeros = new long[degree];
  }

  @Benchmark
  public long[] findPrime() {
    return NttPrimes.find(degree, 50, 1);
  }

  /** One transform is included, since tables may be built on first use. */
  @Benchmark
  public NttPlan buildAndTransform() {
    next = (next + 1) % primes.length;
    NttPlan plan = NttPlan.of(degree, primes[next]);
    plan.forward(zeros);
    return plan;
  }
}
