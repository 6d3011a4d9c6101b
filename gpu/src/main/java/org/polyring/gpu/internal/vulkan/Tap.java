package org.polyring.gpu.internal.vulkan;

import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A driver whose calls can be metered, and whose work can be discarded. */
final class Tap implements Driver {
  private static final Set<String> WORK =
      Set.of("vkCmdDispatch", "vkCmdCopyBuffer", "vkCmdFillBuffer", "vkCmdPipelineBarrier");

  @Nullable
  Meter meter;

  boolean discards;
  private final Driver driver;

  Tap(Driver driver) {
    this.driver = driver;
  }

  @Override
  public int invoke(String name, IntSupplier call) {
    IntSupplier made = discards && WORK.contains(name) ? () -> 0 : call;
    return meter == null
        ? driver.invoke(name, made)
        : meter.measure(name, () -> driver.invoke(name, made));
  }
}
