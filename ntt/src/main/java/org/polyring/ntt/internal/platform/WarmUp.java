package org.polyring.ntt.internal.platform;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs vector loops on made-up data until C2 has compiled them, and they allocate nothing. */
final class WarmUp {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final long PATIENCE = TimeUnit.SECONDS.toNanos(120);
  private static final int BURST = 256;

  private WarmUp() {}

  static boolean compile(List<Runnable> drills) {
    long start = System.nanoTime();
    List<Runnable> left = new ArrayList<>(drills);
    while (!left.isEmpty() && System.nanoTime() - start < PATIENCE) {
      left.removeIf(WarmUp::allocatesNothing);
    }
    return left.isEmpty();
  }

  private static boolean allocatesNothing(Runnable drill) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < BURST; i++) {
      drill.run();
    }
    return THREADS.getCurrentThreadAllocatedBytes() == before;
  }
}
