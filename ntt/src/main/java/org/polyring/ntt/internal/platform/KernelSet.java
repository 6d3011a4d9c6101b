package org.polyring.ntt.internal.platform;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Vector loops that come into use together. Until C2 has compiled a loop it is hundreds of times
 * slower than scalar code, so callers ask {@link #isReady} before each call.
 */
public final class KernelSet {
  /** Coefficients of scalar work that start the warm-up: some tens of milliseconds. */
  static final long WORK_THRESHOLD = 1 << 21;

  private final String name;
  private final Supplier<List<Runnable>> drills;
  private final AtomicBoolean started = new AtomicBoolean();
  private volatile boolean ready = Backend.FORCED;
  /** A lost update only delays the start. */
  private long workSeen;

  /**
   * Loads nothing of the Vector API.
   *
   * @param name a plural noun for users, such as "products"
   * @param drills makes one task for each loop, which calls it once on a few vectors of made-up
   *     data, through the call site that real work uses, and allocates nothing itself
   */
  public KernelSet(String name, LaneType lanes, Supplier<List<Runnable>> drills) {
    this.name = name + " in " + lanes + " lanes";
    this.drills = drills;
  }

  /** Whether a call on this many coefficients should use the vector loops. */
  public boolean isReady(long work) {
    if (ready) {
      return true;
    }
    if (!started.get() && Backend.LANES > 1) {
      workSeen += work;
      if (workSeen > WORK_THRESHOLD && started.compareAndSet(false, true)) {
        Runnable warmUp = () -> ready = WarmUp.compile(drills.get());
        Thread thread = new Thread(null, warmUp, "polyring: " + name, 0, false);
        thread.setDaemon(true);
        thread.start();
      }
    }
    return false;
  }
}
