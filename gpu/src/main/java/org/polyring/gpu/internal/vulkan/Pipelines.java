package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.memAlloc;
import static org.lwjgl.system.MemoryUtil.memFree;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_COMPUTE;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdBindDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdDispatch;
import static org.lwjgl.vulkan.VK10.vkCmdPushConstants;
import static org.lwjgl.vulkan.VK10.vkCreateComputePipelines;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorSetLayout;
import static org.lwjgl.vulkan.VK10.vkCreatePipelineLayout;
import static org.lwjgl.vulkan.VK10.vkCreateShaderModule;
import static org.lwjgl.vulkan.VK10.vkDestroyDescriptorSetLayout;
import static org.lwjgl.vulkan.VK10.vkDestroyPipeline;
import static org.lwjgl.vulkan.VK10.vkDestroyPipelineLayout;
import static org.lwjgl.vulkan.VK10.vkDestroyShaderModule;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.polyring.gpu.internal.shader.Arguments;
import org.polyring.gpu.internal.shader.Kernel;

/** Has the driver compile each kernel on first use, and dispatches it. All share one layout. */
final class Pipelines {
  private record Key(Kernel kernel, int logDegree) {}

  private final Context context;
  private final Queue queue;
  private final PipelineCache cache;
  private final long setLayout;
  private final long layout;
  private final Map<Key, Long> compiled = new HashMap<>();

  Pipelines(Context context, Queue queue, PipelineCache cache) {
    this.cache = cache;
    this.context = context;
    this.queue = queue;
    VkDevice device = context.device;
    try (MemoryStack stack = stackPush()) {
      var bindings = VkDescriptorSetLayoutBinding.calloc(Arguments.MAX_BUFFERS, stack);
      for (int i = 0; i < Arguments.MAX_BUFFERS; i++) {
        bindings
            .get(i)
            .binding(i)
            .descriptorType(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
            .descriptorCount(1)
            .stageFlags(VK_SHADER_STAGE_COMPUTE_BIT);
      }
      var set = VkDescriptorSetLayoutCreateInfo.calloc(stack).sType$Default().pBindings(bindings);
      setLayout = context.create(
          "vkCreateDescriptorSetLayout",
          out -> vkCreateDescriptorSetLayout(device, set, null, out),
          handle -> vkDestroyDescriptorSetLayout(device, handle, null));
      var info = VkPipelineLayoutCreateInfo.calloc(stack)
          .sType$Default()
          .pSetLayouts(stack.longs(setLayout))
          .pPushConstantRanges(VkPushConstantRange.calloc(1, stack)
              .stageFlags(VK_SHADER_STAGE_COMPUTE_BIT)
              .size(Arguments.MAX_NUMBERS * Integer.BYTES));
      layout = context.create(
          "vkCreatePipelineLayout",
          out -> vkCreatePipelineLayout(device, info, null, out),
          handle -> vkDestroyPipelineLayout(device, handle, null));
    }
  }

  void dispatch(Dispatch call, @Nullable Meter meter) {
    long pipeline = compiled.computeIfAbsent(new Key(call.kernel, call.logDegree), this::compile);
    queue.record(call.words, submission -> {
      long set = submission.describe(setLayout, call.buffers);
      if (meter == null) {
        record(submission.commands, pipeline, set, call);
      } else {
        submission.timed(
            call.kernel.label(), meter, () -> record(submission.commands, pipeline, set, call));
      }
    });
  }

  private void record(VkCommandBuffer to, long pipeline, long set, Dispatch call) {
    long[] sets = {set};
    context.driver.run("vkCmdDispatch", () -> {
      vkCmdBindPipeline(to, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
      vkCmdBindDescriptorSets(to, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, sets, null);
      vkCmdPushConstants(to, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, call.numbers);
      vkCmdDispatch(to, call.groupsAcross, call.groupsDown, 1);
    });
  }

  private long compile(Key key) {
    VkDevice device = context.device;
    long module = load(key.kernel.module(key.logDegree).encode());
    try (MemoryStack stack = stackPush()) {
      var info = VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
      info.stage()
          .sType$Default()
          .stage(VK_SHADER_STAGE_COMPUTE_BIT)
          .module(module)
          .pName(stack.UTF8("main"));
      return context.create(
          "vkCreateComputePipelines",
          out -> vkCreateComputePipelines(device, cache.handle, info, null, out),
          handle -> vkDestroyPipeline(device, handle, null));
    } finally {
      vkDestroyShaderModule(device, module, null);
    }
  }

  private long load(byte[] spirv) {
    // A module is too large for LWJGL's stack.
    ByteBuffer code = memAlloc(spirv.length).put(0, spirv);
    try (MemoryStack stack = stackPush()) {
      var info = VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(code);
      return context.create(
          "vkCreateShaderModule", out -> vkCreateShaderModule(context.device, info, null, out));
    } finally {
      memFree(code);
    }
  }
}
