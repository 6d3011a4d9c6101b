package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_RESULT_64_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_RESULT_WAIT_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUERY_TYPE_TIMESTAMP;
import static org.lwjgl.vulkan.VK10.vkCmdResetQueryPool;
import static org.lwjgl.vulkan.VK10.vkCmdWriteTimestamp;
import static org.lwjgl.vulkan.VK10.vkCreateQueryPool;
import static org.lwjgl.vulkan.VK10.vkDestroyQueryPool;
import static org.lwjgl.vulkan.VK10.vkGetQueryPoolResults;

import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;

/** The device's clock before and after each dispatch of one submission. */
final class Timestamps {
  private record Timed(String label, Meter meter) {}

  private final Context context;
  private final Adapter.Clock clock;
  private final long pool;
  private final List<Timed> dispatches = new ArrayList<>();

  Timestamps(Context context, Adapter.Clock clock, int mostDispatches) {
    this.context = context;
    this.clock = clock;
    try (MemoryStack stack = stackPush()) {
      var info = VkQueryPoolCreateInfo.calloc(stack)
          .sType$Default()
          .queryType(VK_QUERY_TYPE_TIMESTAMP)
          .queryCount(2 * mostDispatches);
      pool = context.create(
          "vkCreateQueryPool",
          out -> vkCreateQueryPool(context.device, info, null, out),
          handle -> vkDestroyQueryPool(context.device, handle, null));
    }
  }

  /** Records a dispatch between two readings, each taken once all earlier commands have ended. */
  void around(VkCommandBuffer commands, String label, Meter meter, Runnable dispatch) {
    int first = 2 * dispatches.size(), stage = VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
    dispatches.add(new Timed(label, meter));
    context.driver.run("vkCmdWriteTimestamp", () -> {
      vkCmdResetQueryPool(commands, pool, first, 2);
      vkCmdWriteTimestamp(commands, stage, pool, first);
    });
    dispatch.run();
    context.driver.run(
        "vkCmdWriteTimestamp", () -> vkCmdWriteTimestamp(commands, stage, pool, first + 1));
  }

  /** Tells the meters, once the submission has ended. */
  void report() {
    if (dispatches.isEmpty()) {
      return;
    }
    long[] ticks = new long[2 * dispatches.size()];
    context.driver.check(
        "vkGetQueryPoolResults",
        () -> vkGetQueryPoolResults(
            context.device,
            pool,
            0,
            ticks.length,
            ticks,
            Long.BYTES,
            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    for (int i = 0; i < dispatches.size(); i++) {
      Timed timed = dispatches.get(i);
      timed.meter.addKernel(timed.label, clock.nanos(ticks[2 * i + 1] - ticks[2 * i]));
    }
    dispatches.clear();
  }
}
