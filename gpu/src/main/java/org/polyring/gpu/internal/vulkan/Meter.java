package org.polyring.gpu.internal.vulkan;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntSupplier;

/** What the host asked of the driver during some work, and the device's time in each kernel. */
public final class Meter {
  private final Map<String, Integer> calls = new HashMap<>();
  private final Map<String, Long> kernelNanos = new HashMap<>();
  private long driverNanos;

  /** The counting is no part of the work, so its time goes with the driver's. */
  int measure(String name, IntSupplier call) {
    long start = System.nanoTime();
    calls.merge(name, 1, Integer::sum);
    try {
      return call.getAsInt();
    } finally {
      driverNanos += System.nanoTime() - start;
    }
  }

  void addKernel(String label, long nanos) {
    kernelNanos.merge(label, nanos, Long::sum);
  }

  public int dispatches() {
    return calls.getOrDefault("vkCmdDispatch", 0);
  }

  public int transfers() {
    return calls.getOrDefault("vkCmdCopyBuffer", 0);
  }

  public int submissions() {
    return calls.getOrDefault("vkQueueSubmit", 0);
  }

  public int waits() {
    return calls.getOrDefault("vkWaitForFences", 0);
  }

  public long driverNanos() {
    return driverNanos;
  }

  /** Complete once the queue has finished. */
  public Map<String, Long> kernelNanos() {
    return kernelNanos;
  }
}
