package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_ERROR_INCOMPATIBLE_DRIVER;
import static org.lwjgl.vulkan.VK10.vkCreateDevice;
import static org.lwjgl.vulkan.VK10.vkCreateInstance;
import static org.lwjgl.vulkan.VK10.vkDestroyDevice;
import static org.lwjgl.vulkan.VK10.vkDestroyInstance;
import static org.lwjgl.vulkan.VK11.VK_API_VERSION_1_1;

import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;
import java.util.function.ToIntFunction;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;

/** An instance, a logical device, and the objects that live as long as they do. */
final class Context implements AutoCloseable {
  private static final String REMEDY = System.getProperty("os.name", "").startsWith("Mac")
      ? "; on a Mac, put the natives of lwjgl and lwjgl-vulkan, which has the driver MoltenVK, on the class path"
      : "; install the card's Vulkan driver, or Mesa's software driver (mesa-vulkan-drivers)";

  final Driver driver;
  final Adapter adapter;
  final VkDevice device;
  private final Deque<Runnable> destructors = new ArrayDeque<>();

  Context(Driver driver, String name) {
    this.driver = driver;
    try {
      this.adapter = Adapter.choose(driver, createInstance(), name);
      this.device = createDevice(adapter);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private VkInstance createInstance() {
    try (MemoryStack stack = stackPush()) {
      var application =
          VkApplicationInfo.calloc(stack).sType$Default().apiVersion(VK_API_VERSION_1_1);
      var info = VkInstanceCreateInfo.calloc(stack).sType$Default().pApplicationInfo(application);
      Portability.enumerate(driver, info, stack);
      PointerBuffer handle = stack.mallocPointer(1);
      driver.check("vkCreateInstance", () -> vkCreateInstance(info, null, handle));
      var instance = new VkInstance(handle.get(0), info);
      destructors.push(() -> vkDestroyInstance(instance, null));
      return instance;
    } catch (VulkanException e) {
      throw e.result() == VK_ERROR_INCOMPATIBLE_DRIVER
          ? VulkanException.unavailable("no driver for Vulkan 1.1 is installed" + REMEDY)
          : e;
    } catch (LinkageError e) {
      VulkanException missing = VulkanException.unavailable(
          "the Vulkan loader or LWJGL's natives did not load (" + e + ")" + REMEDY);
      missing.initCause(e);
      throw missing;
    }
  }

  private VkDevice createDevice(Adapter chosen) {
    try (MemoryStack stack = stackPush()) {
      var queues = VkDeviceQueueCreateInfo.calloc(1, stack)
          .sType$Default()
          .queueFamilyIndex(chosen.queueFamily())
          .pQueuePriorities(stack.floats(1));
      var info = VkDeviceCreateInfo.calloc(stack)
          .sType$Default()
          .pQueueCreateInfos(queues)
          .pEnabledFeatures(VkPhysicalDeviceFeatures.calloc(stack)
              .shaderInt64(true)
              .shaderFloat64(chosen.hasDoubles()));
      Portability.accept(driver, chosen.handle(), info, stack);
      PointerBuffer handle = stack.mallocPointer(1);
      driver.check("vkCreateDevice", () -> vkCreateDevice(chosen.handle(), info, null, handle));
      var created = new VkDevice(handle.get(0), chosen.handle(), info);
      destructors.push(() -> vkDestroyDevice(created, null));
      return created;
    }
  }

  /** Makes a call that writes a handle, and returns that. */
  long create(String name, ToIntFunction<LongBuffer> call) {
    try (MemoryStack stack = stackPush()) {
      LongBuffer handle = stack.mallocLong(1);
      driver.check(name, () -> call.applyAsInt(handle));
      return handle.get(0);
    }
  }

  /** The same for an object that {@link #close} destroys. */
  long create(String name, ToIntFunction<LongBuffer> call, LongConsumer destructor) {
    long handle = create(name, call);
    destructors.push(() -> destructor.accept(handle));
    return handle;
  }

  void atClose(Runnable destructor) {
    destructors.push(destructor);
  }

  /** Destroys everything, latest first. The device must be idle or lost. */
  @Override
  public void close() {
    while (!destructors.isEmpty()) {
      destructors.pop().run();
    }
  }
}
