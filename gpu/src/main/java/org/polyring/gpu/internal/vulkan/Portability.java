package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.vulkan.KHRPortabilityEnumeration.VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
import static org.lwjgl.vulkan.KHRPortabilityEnumeration.VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK10.vkEnumerateDeviceExtensionProperties;
import static org.lwjgl.vulkan.VK10.vkEnumerateInstanceExtensionProperties;

import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;

/**
 * Admits drivers that lack parts of Vulkan, such as MoltenVK on a Mac. The loader hides them from an
 * application that does not ask. The parts that they may lack are not among those that kernels use.
 */
final class Portability {
  private interface Enumeration {
    int list(IntBuffer count, VkExtensionProperties.@Nullable Buffer properties);
  }

  private Portability() {}

  static void enumerate(Driver driver, VkInstanceCreateInfo info, MemoryStack stack) {
    String extension = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    Enumeration offered = (count, out) -> driver.check(
        "vkEnumerateInstanceExtensionProperties",
        () -> vkEnumerateInstanceExtensionProperties((String) null, count, out));
    if (contains(offered, extension, stack)) {
      info.flags(VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR)
          .ppEnabledExtensionNames(stack.pointers(stack.UTF8(extension)));
    }
  }

  /** A device that offers the extension must have it enabled. */
  static void accept(
      Driver driver, VkPhysicalDevice device, VkDeviceCreateInfo info, MemoryStack stack) {
    String extension = VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
    Enumeration offered = (count, out) -> driver.check(
        "vkEnumerateDeviceExtensionProperties",
        () -> vkEnumerateDeviceExtensionProperties(device, (String) null, count, out));
    if (contains(offered, extension, stack)) {
      info.ppEnabledExtensionNames(stack.pointers(stack.UTF8(extension)));
    }
  }

  private static boolean contains(Enumeration extensions, String name, MemoryStack stack) {
    IntBuffer count = stack.ints(0);
    extensions.list(count, null);
    // A card's list is too large for LWJGL's stack.
    try (var all = VkExtensionProperties.calloc(count.get(0))) {
      extensions.list(count, all);
      return all.stream().anyMatch(each -> each.extensionNameString().equals(name));
    }
  }
}
