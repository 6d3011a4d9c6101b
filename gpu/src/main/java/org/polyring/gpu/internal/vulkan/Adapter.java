package org.polyring.gpu.internal.vulkan;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_HEAP_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_OTHER;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_GRAPHICS_BIT;
import static org.lwjgl.vulkan.VK10.VK_UUID_SIZE;
import static org.lwjgl.vulkan.VK10.vkEnumeratePhysicalDevices;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceFeatures;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceMemoryProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceQueueFamilyProperties;
import static org.lwjgl.vulkan.VK11.VK_API_VERSION_1_1;
import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceProperties2;

import java.nio.IntBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceMaintenance3Properties;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkQueueFamilyProperties;
import org.polyring.gpu.internal.shader.Arguments;
import org.polyring.gpu.internal.shader.Kernel;

/** A physical device: what it is, and whether it can run the kernels. */
record Adapter(
    VkPhysicalDevice handle,
    String name,
    int type,
    int queueFamily,
    boolean hasDoubles,
    Optional<String> obstacle) {
  /** The clock of a queue, whose ticks have so many bits. */
  record Clock(int bits, float nanosPerTick) {
    long nanos(long ticks) {
      return Math.round((double) (ticks & (-1L >>> (Long.SIZE - bits))) * nanosPerTick);
    }
  }

  /** The driver needs memory of its own, and so does a desktop. */
  private static final double USABLE = 7 / 8.0;

  private static final List<Integer> BEST_FIRST = List.of(
      VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
      VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
      VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU,
      VK_PHYSICAL_DEVICE_TYPE_OTHER,
      VK_PHYSICAL_DEVICE_TYPE_CPU);

  /** The best usable device whose name contains a text, in any case. */
  static Adapter choose(Driver driver, VkInstance instance, String text) {
    List<Adapter> all = list(driver, instance);
    String wanted = text.toLowerCase(Locale.ROOT);
    return all.stream()
        .filter(adapter -> adapter.name.toLowerCase(Locale.ROOT).contains(wanted))
        .filter(adapter -> adapter.obstacle.isEmpty())
        .min(comparingInt(adapter -> BEST_FIRST.indexOf(adapter.type)))
        .orElseThrow(() -> VulkanException.unavailable("no usable Vulkan device%s among %s"
            .formatted(
                text.isEmpty() ? "" : " has \"" + text + "\" in its name",
                all.stream()
                    .map(a ->
                        a.name + a.obstacle.map(lack -> ", which lacks " + lack).orElse(""))
                    .collect(joining("; ", "[", "]")))));
  }

  private static List<Adapter> list(Driver driver, VkInstance instance) {
    try (MemoryStack stack = stackPush()) {
      IntBuffer count = stack.ints(64);
      PointerBuffer handles = stack.mallocPointer(count.get(0));
      driver.check(
          "vkEnumeratePhysicalDevices", () -> vkEnumeratePhysicalDevices(instance, count, handles));
      return IntStream.range(0, count.get(0))
          .mapToObj(i -> of(driver, new VkPhysicalDevice(handles.get(i), instance)))
          .toList();
    }
  }

  private static Adapter of(Driver driver, VkPhysicalDevice handle) {
    try (MemoryStack stack = stackPush()) {
      var properties = VkPhysicalDeviceProperties.calloc(stack);
      var features = VkPhysicalDeviceFeatures.calloc(stack);
      vkGetPhysicalDeviceProperties(handle, properties);
      driver.run(
          "vkGetPhysicalDeviceFeatures", () -> vkGetPhysicalDeviceFeatures(handle, features));
      IntBuffer count = stack.ints(32);
      var families = VkQueueFamilyProperties.calloc(count.get(0), stack);
      vkGetPhysicalDeviceQueueFamilyProperties(handle, count, families);
      int family = computeFamily(families.stream()
          .limit(count.get(0))
          .map(VkQueueFamilyProperties::queueFlags)
          .toList());
      return new Adapter(
          handle,
          properties.deviceNameString(),
          properties.deviceType(),
          family,
          features.shaderFloat64(),
          family < 0 ? Optional.of("a compute queue") : obstacle(properties, features));
    }
  }

  /** A family that computes, or -1. One without graphics is best: long work there holds up no display. */
  static int computeFamily(List<Integer> flags) {
    return IntStream.range(0, flags.size())
        .filter(i -> (flags.get(i) & VK_QUEUE_COMPUTE_BIT) != 0)
        .boxed()
        .min(comparingInt(i -> flags.get(i) & VK_QUEUE_GRAPHICS_BIT))
        .orElse(-1);
  }

  private static Optional<String> obstacle(
      VkPhysicalDeviceProperties properties, VkPhysicalDeviceFeatures features) {
    VkPhysicalDeviceLimits limits = properties.limits();
    if (properties.apiVersion() < VK_API_VERSION_1_1) {
      return Optional.of("Vulkan 1.1");
    }
    if (!features.shaderInt64()) {
      return Optional.of("64-bit integers (shaderInt64)");
    }
    if (unsigned(limits.maxComputeWorkGroupInvocations()) < Kernel.THREADS
        || unsigned(limits.maxComputeWorkGroupSize(0)) < Kernel.THREADS) {
      return Optional.of("workgroups of %d threads".formatted(Kernel.THREADS));
    }
    if (unsigned(limits.maxPerStageDescriptorStorageBuffers()) < Arguments.MAX_BUFFERS) {
      return Optional.of(Arguments.MAX_BUFFERS + " storage buffers in a shader");
    }
    return Optional.empty();
  }

  boolean isSoftware() {
    return type == VK_PHYSICAL_DEVICE_TYPE_CPU;
  }

  int workgroupBytes() {
    try (MemoryStack stack = stackPush()) {
      return properties(stack).limits().maxComputeSharedMemorySize();
    }
  }

  /** Tells apart the devices and drivers that cannot use each other's compiled kernels. */
  String cacheName() {
    try (MemoryStack stack = stackPush()) {
      VkPhysicalDeviceProperties properties = properties(stack);
      byte[] uuid = new byte[VK_UUID_SIZE];
      properties.pipelineCacheUUID().get(0, uuid);
      return "%x-%x-%s"
          .formatted(
              properties.vendorID(), properties.deviceID(), HexFormat.of().formatHex(uuid));
    }
  }

  Optional<Clock> clock() {
    try (MemoryStack stack = stackPush()) {
      var families = VkQueueFamilyProperties.calloc(queueFamily + 1, stack);
      vkGetPhysicalDeviceQueueFamilyProperties(handle, stack.ints(queueFamily + 1), families);
      int bits = families.get(queueFamily).timestampValidBits();
      return bits == 0
          ? Optional.empty()
          : Optional.of(new Clock(bits, properties(stack).limits().timestampPeriod()));
    }
  }

  private VkPhysicalDeviceProperties properties(MemoryStack stack) {
    var properties = VkPhysicalDeviceProperties.calloc(stack);
    vkGetPhysicalDeviceProperties(handle, properties);
    return properties;
  }

  Limits limits(List<Heap> heaps) {
    try (MemoryStack stack = stackPush()) {
      var allocations = VkPhysicalDeviceMaintenance3Properties.calloc(stack).sType$Default();
      var all = VkPhysicalDeviceProperties2.calloc(stack).sType$Default().pNext(allocations);
      vkGetPhysicalDeviceProperties2(handle, all);
      VkPhysicalDeviceLimits limits = all.properties().limits();
      long range = unsigned(limits.maxStorageBufferRange());
      // It is unsigned, and may be 2^64 - 1.
      long allocation = allocations.maxMemoryAllocationSize();
      return new Limits(
          (long) (USABLE * heaps.stream().mapToLong(Heap::bytes).sum()),
          Long.compareUnsigned(allocation, range) < 0 ? allocation : range,
          (int) Math.min(unsigned(limits.maxComputeWorkGroupCount(0)), Integer.MAX_VALUE));
    }
  }

  /** The heaps for values, best first. */
  List<Heap> heaps() {
    try (MemoryStack stack = stackPush()) {
      VkPhysicalDeviceMemoryProperties memory = memory(stack);
      int[] types = new int[memory.memoryHeapCount()];
      for (int i = 0; i < memory.memoryTypeCount(); i++) {
        types[memory.memoryTypes(i).heapIndex()] |= 1 << i;
      }
      List<Heap> all = IntStream.range(0, types.length)
          .mapToObj(i -> new Heap(
              types[i],
              memory.memoryHeaps(i).size(),
              (memory.memoryHeaps(i).flags() & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0))
          .toList();
      return Heap.forValues(all, type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU);
    }
  }

  /** The first allowed memory type with some properties. Vulkan lists plainer and faster first. */
  Optional<Integer> memoryType(int allowed, int properties) {
    try (MemoryStack stack = stackPush()) {
      VkPhysicalDeviceMemoryProperties memory = memory(stack);
      return IntStream.range(0, memory.memoryTypeCount())
          .filter(i -> (allowed >>> i & 1) != 0)
          .filter(i -> (memory.memoryTypes(i).propertyFlags() & properties) == properties)
          .boxed()
          .findFirst();
    }
  }

  private VkPhysicalDeviceMemoryProperties memory(MemoryStack stack) {
    var memory = VkPhysicalDeviceMemoryProperties.calloc(stack);
    vkGetPhysicalDeviceMemoryProperties(handle, memory);
    return memory;
  }

  private static long unsigned(int limit) {
    return Integer.toUnsignedLong(limit);
  }
}
