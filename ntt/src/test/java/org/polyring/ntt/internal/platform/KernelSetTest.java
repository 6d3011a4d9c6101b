package org.polyring.ntt.internal.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.polyring.ntt.internal.Jvm;

/** When a set is used, with a stand-in for vector code that boxes on command. */
class KernelSetTest {
  @Test
  void aSetIsUsedOnlyWhileItAllocatesNothing() throws IOException {
    assumeTrue(Backend.LANES > 1, "this JVM runs no vector kernels");
    String output = Jvm.run(Life.class, Jvm.MODULE + "-Dpolyring.internal.rounds=8");
    assertTrue(output.endsWith("passed"), output);
  }

  @Test
  void aWarmUpRestsWhenNoWorkComes() {
    var warmUp = new WarmUp(List.of(() -> Life.sink = new long[1]));
    assertEquals(KernelSet.State.COLD, warmUp.run(() -> 0));
  }

  static final class Life {
    private static volatile boolean boxes = true;
    private static final AtomicInteger WARM_UPS = new AtomicInteger();
    static volatile long @Nullable [] sink;

    private Life() {}

    private static KernelSet set() {
      return new KernelSet("trials", LaneType.DOUBLE, () -> {
        WARM_UPS.incrementAndGet();
        return List.of(() -> sink = boxes ? new long[1] : null);
      });
    }

    private static void join() throws InterruptedException {
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getName().equals("polyring-warm-up")) {
          assertTrue(thread.isDaemon());
          thread.join();
        }
      }
    }

    public static void main(String[] args) throws InterruptedException {
      KernelSet set = set(), unused = set();
      assertFalse(set.isReady(KernelSet.FIRST_WORK - 1));
      join();
      assertEquals(0, WARM_UPS.get());
      assertTrue(set.toString().startsWith("trials: scalar, until more work"), set::toString);

      set.expect(KernelSet.FIRST_WORK);
      join();
      assertFalse(set.isReady(KernelSet.FIRST_WORK));
      assertTrue(
          set.toString().contains("scalar, because") && set.toString().contains("allocated"));
      assertEquals(1, WARM_UPS.get(), "a failure is not tried again at once");
      assertFalse(KernelSet.await(List.of(set), Long.MAX_VALUE));
      assertEquals(2, WARM_UPS.get());

      boxes = false;
      while (!set.isReady(KernelSet.FIRST_WORK)) {
        join();
      }
      assertTrue(set.toString().startsWith("trials: vector, "), set::toString);
      assertFalse(unused.isInUse());

      boxes = true;
      assertFalse(set.isReady(KernelSet.AUDIT_WORK));
      assertTrue(set.toString().startsWith("trials: scalar, "), set::toString);
      boxes = false;
      assertTrue(KernelSet.await(List.of(set), Long.MAX_VALUE));
      assertTrue(set.isReady(KernelSet.AUDIT_WORK));
      System.out.print("passed");
    }
  }
}
