package org.polyring;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.polyring.ntt.Kernels;

/** Checks that warm calls allocate nothing. A vector that C2 leaves on the heap shows here too. */
public final class Allocations {
  /** Only a failing check waits this long, however busy the machine is. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private Allocations() {}

  /**
   * Calls the operations in turn until each has been clean so many times in a row. The JIT may
   * spoil a turn while it recompiles something, and that starts the operation's count again.
   */
  public static void assertNone(Map<String, Runnable> operations, int turns)
      throws InterruptedException {
    Kernels.awaitWarmUp(PATIENCE);
    Map<String, Integer> clean = new HashMap<>();
    Set<String> unproven = new TreeSet<>(operations.keySet());
    long start = System.nanoTime();
    while (!unproven.isEmpty() && System.nanoTime() - start < PATIENCE.toNanos()) {
      unproven.removeIf(name -> {
        Runnable operation = operations.get(name);
        long before = THREADS.getCurrentThreadAllocatedBytes();
        operation.run();
        boolean allocated = THREADS.getCurrentThreadAllocatedBytes() != before;
        clean.put(name, allocated ? 0 : clean.getOrDefault(name, 0) + 1);
        return clean.get(name) == turns;
      });
    }
    assertEquals(Set.of(), unproven, Kernels::describe);
  }
}
