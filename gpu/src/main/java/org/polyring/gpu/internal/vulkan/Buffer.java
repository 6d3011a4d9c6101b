package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.vkAllocateMemory;
import static org.lwjgl.vulkan.VK10.vkBindBufferMemory;
import static org.lwjgl.vulkan.VK10.vkCreateBuffer;
import static org.lwjgl.vulkan.VK10.vkDestroyBuffer;
import static org.lwjgl.vulkan.VK10.vkFreeMemory;
import static org.lwjgl.vulkan.VK10.vkGetBufferMemoryRequirements;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;

/** A Vulkan buffer with memory of its own. */
record Buffer(VkDevice device, long handle, long memory) {
  private static final int USAGE = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
      | VK_BUFFER_USAGE_TRANSFER_SRC_BIT
      | VK_BUFFER_USAGE_TRANSFER_DST_BIT;

  /** Takes memory of one of the types, with the required properties, and if there is such, with the preferred ones too. */
  static Buffer create(Context context, int words, int types, int required, int preferred) {
    VkDevice device = context.device;
    long handle = VK_NULL_HANDLE, memory = VK_NULL_HANDLE;
    try (MemoryStack stack = stackPush()) {
      var info =
          VkBufferCreateInfo.calloc(stack).sType$Default().size(bytes(words)).usage(USAGE);
      handle = context.create("vkCreateBuffer", out -> vkCreateBuffer(device, info, null, out));
      var needs = VkMemoryRequirements.calloc(stack);
      vkGetBufferMemoryRequirements(device, handle, needs);
      int allowed = types & needs.memoryTypeBits();
      int type = context
          .adapter
          .memoryType(allowed, required | preferred)
          .or(() -> context.adapter.memoryType(allowed, required))
          .orElseThrow(() -> VulkanException.outOfMemory("no further heap takes buffers"));
      var request = VkMemoryAllocateInfo.calloc(stack)
          .sType$Default()
          .allocationSize(needs.size())
          .memoryTypeIndex(type);
      memory =
          context.create("vkAllocateMemory", out -> vkAllocateMemory(device, request, null, out));
      var buffer = new Buffer(device, handle, memory);
      context.driver.check(
          "vkBindBufferMemory", () -> vkBindBufferMemory(device, buffer.handle, buffer.memory, 0));
      return buffer;
    } catch (VulkanException e) {
      new Buffer(device, handle, memory).destroy();
      throw e;
    }
  }

  static long bytes(long words) {
    return words * Long.BYTES;
  }

  void destroy() {
    vkDestroyBuffer(device, handle, null);
    vkFreeMemory(device, memory, null);
  }
}
