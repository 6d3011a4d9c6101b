package org.polyring.gpu.internal.vulkan;

import java.util.function.IntSupplier;

/** The way to the Vulkan calls that can fail or that move data. Tests put faults here. */
public interface Driver {
  Driver REAL = (name, call) -> call.getAsInt();

  /** Makes a call, and returns its {@code VkResult}. */
  int invoke(String name, IntSupplier call);

  /** Makes a call, and throws if it fails. A result that is not negative is a status. */
  default int check(String name, IntSupplier call) {
    int result = invoke(name, call);
    if (result < 0) {
      throw VulkanException.of(name, result);
    }
    return result;
  }

  /** Makes a call that has no result. */
  default void run(String name, Runnable call) {
    check(name, () -> {
      call.run();
      return 0;
    });
  }
}
