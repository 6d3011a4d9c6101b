package org.polyring.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** The JVM's count of allocated bytes. */
public final class Allocation {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private Allocation() {}

  /** All that this thread has allocated so far. */
  public static long bytes() {
    return THREADS.getCurrentThreadAllocatedBytes();
  }
}
