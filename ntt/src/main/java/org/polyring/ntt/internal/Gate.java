package org.polyring.ntt.internal;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Keeps callers on scalar code until a group of vector kernels is compiled: before that, vector
 * code is hundreds of times slower. Once enough work has come by to repay it, a daemon thread runs
 * the kernels on made-up data, opens the gate and ends.
 */
final class Gate {
  /** Coefficients of scalar work that start the warm-up: some tens of milliseconds. */
  static final long WORK_THRESHOLD = 1 << 21;

  private final BooleanSupplier warmUp;
  private final AtomicBoolean started = new AtomicBoolean();
  private volatile boolean open;
  /** A lost update only delays the start. */
  private long workSeen;

  Gate(boolean open, BooleanSupplier warmUp) {
    this.open = open;
    this.warmUp = warmUp;
  }

  /** Whether a call on this many coefficients should use the vector kernels. */
  boolean isOpen(long work) {
    if (open) {
      return true;
    }
    if (!started.get()) {
      workSeen += work;
      if (workSeen > WORK_THRESHOLD && started.compareAndSet(false, true)) {
        Thread thread =
            new Thread(null, () -> open = warmUp.getAsBoolean(), "polyring-warm-up", 0, false);
        thread.setDaemon(true);
        thread.start();
      }
    }
    return false;
  }
}
