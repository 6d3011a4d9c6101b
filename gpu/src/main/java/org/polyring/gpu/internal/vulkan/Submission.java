package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_SHADER_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_SHADER_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_TRANSFER_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_TRANSFER_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_TRANSFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.VK_WHOLE_SIZE;
import static org.lwjgl.vulkan.VK10.vkAllocateCommandBuffers;
import static org.lwjgl.vulkan.VK10.vkAllocateDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkBeginCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdPipelineBarrier;
import static org.lwjgl.vulkan.VK10.vkCreateCommandPool;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkCreateFence;
import static org.lwjgl.vulkan.VK10.vkDestroyCommandPool;
import static org.lwjgl.vulkan.VK10.vkDestroyDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkDestroyFence;
import static org.lwjgl.vulkan.VK10.vkEndCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkGetFenceStatus;
import static org.lwjgl.vulkan.VK10.vkQueueSubmit;
import static org.lwjgl.vulkan.VK10.vkResetCommandPool;
import static org.lwjgl.vulkan.VK10.vkResetDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkResetFences;
import static org.lwjgl.vulkan.VK10.vkUpdateDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkWaitForFences;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.lwjgl.vulkan.VkMemoryBarrier;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkSubmitInfo;
import org.lwjgl.vulkan.VkWriteDescriptorSet;
import org.polyring.gpu.internal.shader.Arguments;

/** A command buffer with its descriptors and its fence. It is used again once that has signalled. */
final class Submission {
  private static final int MAX_COMMANDS = 128;

  /**
   * The words that its commands may pass over together. Windows resets a device that spends 2 s on one
   * submission; these 512 MiB keep under that at as little as 0.3 GB/s.
   */
  private static final long MAX_WORDS = 1 << 26;

  final VkCommandBuffer commands;
  final List<Runnable> afterwards = new ArrayList<>();
  private final Context context;
  private final VkDevice device;
  private final long commandPool;
  private final long descriptorPool;
  private final long fence;
  private @Nullable Timestamps timestamps;
  private int recorded;
  private long words;

  Submission(Context context) {
    VkDevice device = context.device;
    this.context = context;
    this.device = device;
    try (MemoryStack stack = stackPush()) {
      var pool = VkCommandPoolCreateInfo.calloc(stack)
          .sType$Default()
          .queueFamilyIndex(context.adapter.queueFamily());
      commandPool = context.create(
          "vkCreateCommandPool",
          out -> vkCreateCommandPool(device, pool, null, out),
          handle -> vkDestroyCommandPool(device, handle, null));
      var request = VkCommandBufferAllocateInfo.calloc(stack)
          .sType$Default()
          .commandPool(commandPool)
          .commandBufferCount(1);
      PointerBuffer buffer = stack.mallocPointer(1);
      context.driver.check(
          "vkAllocateCommandBuffers", () -> vkAllocateCommandBuffers(device, request, buffer));
      commands = new VkCommandBuffer(buffer.get(0), device);
      var sets = VkDescriptorPoolCreateInfo.calloc(stack)
          .sType$Default()
          .maxSets(MAX_COMMANDS)
          .pPoolSizes(VkDescriptorPoolSize.calloc(1, stack)
              .type(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
              .descriptorCount(MAX_COMMANDS * Arguments.MAX_BUFFERS));
      descriptorPool = context.create(
          "vkCreateDescriptorPool",
          out -> vkCreateDescriptorPool(device, sets, null, out),
          handle -> vkDestroyDescriptorPool(device, handle, null));
      var unsignalled = VkFenceCreateInfo.calloc(stack).sType$Default();
      fence = context.create(
          "vkCreateFence",
          out -> vkCreateFence(device, unsignalled, null, out),
          handle -> vkDestroyFence(device, handle, null));
    }
  }

  void begin() {
    try (MemoryStack stack = stackPush()) {
      Driver driver = context.driver;
      driver.check("vkResetFences", () -> vkResetFences(device, fence));
      driver.check("vkResetCommandPool", () -> vkResetCommandPool(device, commandPool, 0));
      driver.check("vkResetDescriptorPool", () -> vkResetDescriptorPool(device, descriptorPool, 0));
      var info = VkCommandBufferBeginInfo.calloc(stack)
          .sType$Default()
          .flags(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
      driver.check("vkBeginCommandBuffer", () -> vkBeginCommandBuffer(commands, info));
      recorded = 0;
      words = 0;
    }
  }

  long words() {
    return words;
  }

  boolean hasRoomFor(long commandWords) {
    return recorded < MAX_COMMANDS && words + commandWords <= MAX_WORDS;
  }

  /** Makes the next command wait for, and see, all earlier ones, also of earlier submissions. */
  void startCommand(long commandWords) {
    recorded++;
    words += commandWords;
    barrier(
        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
        VK_ACCESS_SHADER_READ_BIT
            | VK_ACCESS_SHADER_WRITE_BIT
            | VK_ACCESS_TRANSFER_READ_BIT
            | VK_ACCESS_TRANSFER_WRITE_BIT);
  }

  /** Makes all earlier writes visible to some accesses of some later stages. */
  void barrier(int stages, int accesses) {
    try (MemoryStack stack = stackPush()) {
      var barrier = VkMemoryBarrier.calloc(1, stack)
          .sType$Default()
          .srcAccessMask(VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT)
          .dstAccessMask(accesses);
      int earlier = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
      context.driver.run(
          "vkCmdPipelineBarrier",
          () -> vkCmdPipelineBarrier(commands, earlier, stages, 0, barrier, null, null));
    }
  }

  /** A descriptor set with a binding for each whole buffer. */
  long describe(long layout, List<Buffer> buffers) {
    try (MemoryStack stack = stackPush()) {
      var request = VkDescriptorSetAllocateInfo.calloc(stack)
          .sType$Default()
          .descriptorPool(descriptorPool)
          .pSetLayouts(stack.longs(layout));
      long set = context.create(
          "vkAllocateDescriptorSets", out -> vkAllocateDescriptorSets(device, request, out));
      var ranges = VkDescriptorBufferInfo.malloc(buffers.size(), stack);
      for (int i = 0; i < buffers.size(); i++) {
        ranges.position(i).buffer(buffers.get(i).handle()).offset(0).range(VK_WHOLE_SIZE);
      }
      // A write runs on into the bindings that follow its own.
      var writes = VkWriteDescriptorSet.calloc(1, stack)
          .sType$Default()
          .dstSet(set)
          .descriptorCount(buffers.size())
          .descriptorType(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
          .pBufferInfo(ranges.rewind());
      context.driver.run(
          "vkUpdateDescriptorSets", () -> vkUpdateDescriptorSets(device, writes, null));
      return set;
    }
  }

  /** Records a dispatch, and tells a meter its time, if the device has a clock. */
  void timed(String label, Meter meter, Runnable dispatch) {
    if (timestamps == null) {
      Optional<Adapter.Clock> clock = context.adapter.clock();
      if (clock.isEmpty()) {
        dispatch.run();
        return;
      }
      timestamps = new Timestamps(context, clock.get(), MAX_COMMANDS);
    }
    timestamps.around(commands, label, meter, dispatch);
  }

  /** Does the host's part, once the fence has signalled. */
  void end() {
    if (timestamps != null) {
      timestamps.report();
    }
    afterwards.forEach(Runnable::run);
    afterwards.clear();
  }

  void submit(VkQueue queue) {
    try (MemoryStack stack = stackPush()) {
      context.driver.check("vkEndCommandBuffer", () -> vkEndCommandBuffer(commands));
      var info =
          VkSubmitInfo.calloc(stack).sType$Default().pCommandBuffers(stack.pointers(commands));
      context.driver.check("vkQueueSubmit", () -> vkQueueSubmit(queue, info, fence));
    }
  }

  boolean isDone() {
    return context.driver.check("vkGetFenceStatus", () -> vkGetFenceStatus(device, fence))
        == VK_SUCCESS;
  }

  void await() {
    // An unsigned time of all ones means no limit.
    context.driver.check("vkWaitForFences", () -> vkWaitForFences(device, fence, true, -1L));
  }
}
