package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.memAlloc;
import static org.lwjgl.system.MemoryUtil.memFree;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.vkCreatePipelineCache;
import static org.lwjgl.vulkan.VK10.vkDestroyPipelineCache;
import static org.lwjgl.vulkan.VK10.vkGetPipelineCacheData;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkPipelineCacheCreateInfo;

/**
 * What the driver has compiled, kept in a file from one run to the next. The file only saves time, so one
 * that is missing, damaged or cannot be written is passed over. Drivers trust what they are given, so a
 * checksum comes first in it.
 */
final class PipelineCache {
  /** Kernels of old versions stay in the file. Past this size it starts anew. */
  private static final int MAX_BYTES = 256 << 20;

  final long handle;
  private final Context context;
  private final Path file;
  private final byte[] loaded;

  PipelineCache(Context context, Path folder) {
    this.context = context;
    this.file = folder.resolve("pipelines-" + context.adapter.cacheName() + ".bin");
    this.loaded = read(file);
    // The data is too large for LWJGL's stack.
    ByteBuffer data = memAlloc(loaded.length + 1).put(0, loaded).limit(loaded.length);
    try (MemoryStack stack = stackPush()) {
      var info = VkPipelineCacheCreateInfo.calloc(stack).sType$Default().pInitialData(data);
      handle = context.create(
          "vkCreatePipelineCache",
          out -> vkCreatePipelineCache(context.device, info, null, out),
          cache -> vkDestroyPipelineCache(context.device, cache, null));
    } finally {
      memFree(data);
    }
  }

  private static byte[] read(Path file) {
    try {
      if (Files.size(file) > Integer.BYTES && Files.size(file) <= MAX_BYTES) {
        byte[] bytes = Files.readAllBytes(file);
        byte[] data = Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length);
        if (ByteBuffer.wrap(bytes).getInt() == checksum(data)) {
          return data;
        }
      }
    } catch (IOException missing) {
      // The driver compiles again.
    }
    return new byte[0];
  }

  /** Replaces the file in one step, so that another program never reads half of it. */
  void save() {
    byte[] data = data();
    if (data.length == 0 || Arrays.equals(data, loaded)) {
      return;
    }
    try {
      Path folder = Files.createDirectories(file.toAbsolutePath().getParent());
      Path draft = Files.createTempFile(folder, "pipelines", ".tmp");
      try {
        var bytes = ByteBuffer.allocate(Integer.BYTES + data.length);
        Files.write(draft, bytes.putInt(checksum(data)).put(data).array());
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException unwritable) {
      // The next run compiles again.
    }
  }

  /** Nothing, if the driver fails. */
  private byte[] data() {
    try (MemoryStack stack = stackPush()) {
      PointerBuffer size = stack.callocPointer(1);
      if (vkGetPipelineCacheData(context.device, handle, size, null) != VK_SUCCESS
          || size.get(0) > MAX_BYTES) {
        return new byte[0];
      }
      ByteBuffer buffer = memAlloc((int) size.get(0) + 1);
      try {
        boolean whole = vkGetPipelineCacheData(context.device, handle, size, buffer) == VK_SUCCESS;
        byte[] data = new byte[whole ? (int) size.get(0) : 0];
        buffer.get(0, data);
        return data;
      } finally {
        memFree(buffer);
      }
    }
  }

  private static int checksum(byte[] data) {
    var crc = new CRC32C();
    crc.update(data);
    return (int) crc.getValue();
  }
}
