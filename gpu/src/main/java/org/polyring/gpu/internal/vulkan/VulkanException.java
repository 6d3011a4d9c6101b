package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.vulkan.VK10.VK_ERROR_DEVICE_LOST;
import static org.lwjgl.vulkan.VK10.VK_ERROR_INITIALIZATION_FAILED;
import static org.lwjgl.vulkan.VK10.VK_ERROR_OUT_OF_DEVICE_MEMORY;
import static org.lwjgl.vulkan.VK10.VK_ERROR_OUT_OF_HOST_MEMORY;
import static org.lwjgl.vulkan.VK10.VK_ERROR_TOO_MANY_OBJECTS;

import java.io.Serial;

/** A failure of the driver or the device, with the {@code VkResult} that is nearest to it. */
public final class VulkanException extends RuntimeException {
  @Serial
  private static final long serialVersionUID = 1;

  private final int result;
  private final String detail;

  private VulkanException(int result, String message, String detail) {
    super(message);
    this.result = result;
    this.detail = detail;
  }

  /** There is no device that serves. */
  public static VulkanException unavailable(String message) {
    return new VulkanException(VK_ERROR_INITIALIZATION_FAILED, message, message);
  }

  static VulkanException outOfMemory(String detail) {
    return new VulkanException(
        VK_ERROR_OUT_OF_DEVICE_MEMORY,
        "memory is exhausted (" + detail
            + "); close the batches that are done, use smaller batches or parameters, or compute on the processor",
        detail);
  }

  static VulkanException lost(String detail) {
    return new VulkanException(
        VK_ERROR_DEVICE_LOST,
        "the device is lost (" + detail + "), and so are its values; close it and open another",
        detail);
  }

  static VulkanException of(String call, int result) {
    String detail = call + " returned " + result;
    return switch (result) {
      case VK_ERROR_OUT_OF_HOST_MEMORY, VK_ERROR_OUT_OF_DEVICE_MEMORY, VK_ERROR_TOO_MANY_OBJECTS ->
        outOfMemory(detail);
      case VK_ERROR_DEVICE_LOST -> lost(detail);
      default -> new VulkanException(result, "the Vulkan driver failed: " + detail, detail);
    };
  }

  int result() {
    return result;
  }

  /** What happened, without the advice. */
  String detail() {
    return detail;
  }

  public boolean isOutOfMemory() {
    return result == VK_ERROR_OUT_OF_DEVICE_MEMORY;
  }

  public boolean isLost() {
    return result == VK_ERROR_DEVICE_LOST;
  }
}
