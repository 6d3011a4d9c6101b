package org.polyring.gpu;

import java.io.Serial;
import org.polyring.gpu.internal.vulkan.VulkanException;

/** A failure of the device or its driver, rather than of the caller's arguments. */
public final class DeviceException extends IllegalStateException {
  /** What went wrong, and so what can be done. */
  public enum Reason {
    /** No device can run the kernels: compute on the processor. */
    UNAVAILABLE,
    /** Memory ran out. The device and all values but the call's outputs are intact. */
    OUT_OF_MEMORY,
    /** The device takes no more work, and its values are gone: close it. */
    LOST
  }

  @Serial
  private static final long serialVersionUID = 1;

  private final Reason reason;

  DeviceException(VulkanException cause) {
    super(cause.getMessage(), cause);
    reason = cause.isLost()
        ? Reason.LOST
        : cause.isOutOfMemory() ? Reason.OUT_OF_MEMORY : Reason.UNAVAILABLE;
  }

  /** What went wrong. */
  public Reason reason() {
    return reason;
  }
}
