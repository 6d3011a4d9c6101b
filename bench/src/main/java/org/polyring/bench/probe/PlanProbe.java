package org.polyring.bench.probe;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import org.apache.commons.math3.stat.StatUtils;
import org.polyring.ntt.NttPlan;
import org.polyring.ntt.NttPrimes;

/** The time and memory of a plan, with whatever tables it builds on first use. */
public final class PlanProbe {
  /** The degree of the plans. */
  public static final int DEGREE = 16384;

  private static final int PLANS = 200;
  private static final long WARM_UP_NANOS = 2_000_000_000L;

  private PlanProbe() {}

  /**
   * Takes the primes' bits. Prints the nanoseconds to build a plan, those of a forward transform,
   * and the bytes that a plan holds per coefficient.
   */
  public static void main(String[] args) {
    long[] primes = NttPrimes.find(DEGREE, Integer.parseInt(args[0]), PLANS + 1);
    long[] a = new long[DEGREE];
    NttPlan warm = NttPlan.of(DEGREE, primes[PLANS]);
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
      use(warm, a);
    }

    var plans = new ArrayList<NttPlan>();
    var build = new double[PLANS];
    var forward = new double[PLANS];
    long heapBefore = liveBytes();
    for (int i = 0; i < PLANS; i++) {
      long start = System.nanoTime();
      NttPlan plan = NttPlan.of(DEGREE, primes[i]);
      use(plan, a);
      long built = System.nanoTime();
      use(plan, a);
      long usedAgain = System.nanoTime();
      plan.forward(a);
      forward[i] = (double) (System.nanoTime() - usedAgain);
      build[i] = (double) ((built - start) - (usedAgain - built));
      plans.add(plan);
    }
    // The plans are counted afterwards, which keeps them alive until then.
    double bytes =
        (double) (liveBytes() - heapBefore) / plans.stream().distinct().count() / DEGREE;
    System.out.println(
        StatUtils.percentile(build, 50) + "\t" + StatUtils.percentile(forward, 50) + "\t" + bytes);
  }

  private static void use(NttPlan plan, long[] a) {
    plan.forward(a);
    plan.inverse(a);
    plan.multiply(a, a, a);
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
