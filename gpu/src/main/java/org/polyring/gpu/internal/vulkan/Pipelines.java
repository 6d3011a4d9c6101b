package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.memAlloc;
import static org.lwjgl.system.MemoryUtil.memFree;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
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
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkSpecializationInfo;
import org.lwjgl.vulkan.VkSpecializationMapEntry;
import org.polyring.gpu.internal.kernel.Kernel;
import org.polyring.gpu.internal.shader.Arguments;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U64.Multiplier;

/** Has the driver compile each kernel on first use, and dispatches it. All share one layout. */
final class Pipelines {
  private record Key(Kernel kernel, int logDegree, Multiplier multiplier) {}

  private final Context context;
  private final Queue queue;
  private final long setLayout;
  private final long layout;
  private final Map<Key, Long> compiled = new HashMap<>();

  Pipelines(Context context, Queue queue) {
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

  void dispatch(Dispatch call, Multiplier multiplier) {
    long pipeline =
        compiled.computeIfAbsent(new Key(call.kernel, call.logDegree, multiplier), this::compile);
    queue.record(call.words, submission -> {
      VkCommandBuffer to = submission.commands;
      long[] set = {submission.describe(setLayout, call.buffers)};
      vkCmdBindPipeline(to, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
      vkCmdBindDescriptorSets(to, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, set, null);
      vkCmdPushConstants(to, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, call.numbers);
      context.driver.run("vkCmdDispatch", () -> vkCmdDispatch(to, call.groups, call.limbs, 1));
    });
  }

  private long compile(Key key) {
    VkDevice device = context.device;
    long module = load(Shader.write(key.multiplier, key.kernel::write).encode());
    try (MemoryStack stack = stackPush()) {
      var entries = VkSpecializationMapEntry.calloc(2, stack);
      entries.get(0).set(Shader.MODULUS_ID, 0, Long.BYTES);
      entries.get(1).set(Shader.LOG_DEGREE_ID, Long.BYTES, Integer.BYTES);
      ByteBuffer values = stack.malloc(Long.BYTES + Integer.BYTES);
      values.putLong(key.kernel.fixedModulus()).putInt(key.logDegree).flip();
      var info = VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
      info.stage()
          .sType$Default()
          .stage(VK_SHADER_STAGE_COMPUTE_BIT)
          .module(module)
          .pName(stack.UTF8("main"))
          .pSpecializationInfo(
              VkSpecializationInfo.calloc(stack).pMapEntries(entries).pData(values));
      return context.create(
          "vkCreateComputePipelines",
          out -> vkCreateComputePipelines(device, VK_NULL_HANDLE, info, null, out),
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
