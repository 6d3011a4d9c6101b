package org.polyring.ntt.internal.platform;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.polyring.ntt.internal.platform.KernelSet.State;

/**
 * Runs vector loops on made-up data until C2 has compiled them. The sign of that is that they
 * allocate nothing, which unlike the clock does not depend on the machine's load.
 */
final class WarmUp {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  /** Warm-ups take turns, so that together they leave the processors to C2 and the caller. */
  private static final Lock TURN = new ReentrantLock(true);

  private static final long BURST = TimeUnit.MILLISECONDS.toNanos(2);
  /** With no demand for this long, the process may have done all its arithmetic. */
  private static final long LULL = TimeUnit.MILLISECONDS.toNanos(250);
  /** Over ten times what a warm-up takes. Tests set the property. */
  private static final int MAX_ROUNDS = Integer.getInteger("polyring.internal.rounds", 4096);

  private static final int CLEAN_ROUNDS = 4;

  private final Runnable[] drills;

  WarmUp(List<Runnable> drills) {
    this.drills = drills.toArray(Runnable[]::new);
  }

  /**
   * Drills until the loops are compiled, or still box after many rounds, or are left cold since
   * demand, a number that changes while there is any, has stood still.
   */
  State run(LongSupplier demand) {
    long seen = demand.getAsLong(), seenAt = System.nanoTime();
    for (int round = 0, clean = 0; round < MAX_ROUNDS; round++) {
      clean = takeTurn(round) ? clean + 1 : 0;
      if (clean == CLEAN_ROUNDS) {
        return State.COMPILED;
      }
      long now = demand.getAsLong();
      if (now != seen) {
        seen = now;
        seenAt = System.nanoTime();
      } else if (System.nanoTime() - seenAt > LULL) {
        return State.COLD;
      }
    }
    return State.BOXING;
  }

  /**
   * A burst and a pause. Late rounds only wait for C2, so their pauses grow; but they stay short of
   * the 50 ms after which HotSpot drops an idle method from its queue.
   */
  private boolean takeTurn(int round) {
    TURN.lock();
    try {
      if (allocatesNothing()) {
        return true;
      }
      for (long start = System.nanoTime(); System.nanoTime() - start < BURST; ) {
        drill();
      }
      LockSupport.parkNanos(BURST / 2 + round * BURST / 400);
      return false;
    } finally {
      TURN.unlock();
    }
  }

  /**
   * Runs each drill once. A virtual thread has no count, and finds no fault; but with counting
   * turned off, nothing passes.
   */
  boolean allocatesNothing() {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    drill();
    return THREADS.getCurrentThreadAllocatedBytes() == before
        && THREADS.isThreadAllocatedMemoryEnabled();
  }

  private void drill() {
    for (Runnable drill : drills) {
      drill.run();
    }
  }
}
