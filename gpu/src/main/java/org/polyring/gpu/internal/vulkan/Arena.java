package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The device's memory. A driver's allocations are slow and few, so regions share large blocks.
 * Commands run in order, so a region can be reused while commands on it are still queued.
 */
final class Arena {
  /** Rows then start on 256 bytes, so that a card fetches no line for part of its words. */
  private static final int ALIGNMENT = 32;

  private static final int BLOCK_WORDS = 8 << 20;

  private final Context context;
  private final Queue queue;
  private final Limits limits;
  private final List<Heap> heaps;
  private final List<Block> blocks = new ArrayList<>();

  /** Unused blocks that queued commands may still touch. */
  private final List<Block> leaving = new ArrayList<>();

  Arena(Context context, Queue queue, Limits limits) {
    this.context = context;
    this.queue = queue;
    this.limits = limits;
    this.heaps = context.adapter.heaps();
    context.atClose(() -> all().forEach(block -> block.buffer.destroy()));
  }

  Region allocate(long words) {
    long size = (words + ALIGNMENT - 1) & -ALIGNMENT;
    if (size > limits.bufferWords()) {
      throw VulkanException.outOfMemory(
          "one polynomial or table needs %d bytes, and a buffer holds %d"
              .formatted(Buffer.bytes(size), limits.bufferBytes()));
    }
    for (Block block : blocks) {
      Optional<Region> region = block.take((int) size);
      if (region.isPresent()) {
        return region.get();
      }
    }
    return grow((int) size).take((int) size).orElseThrow();
  }

  private Block grow(int size) {
    blocks.stream().filter(Block::isUnused).toList().forEach(this::giveBack);
    try {
      return add(Math.max(size, Math.min(BLOCK_WORDS, limits.bufferWords())));
    } catch (VulkanException e) {
      if (!e.isOutOfMemory()) {
        throw e;
      }
      queue.finish();
      return add(size);
    }
  }

  private Block add(int words) {
    long held = bytes(all());
    if (Buffer.bytes(words) > limits.memoryBytes() - held) {
      throw VulkanException.outOfMemory(
          "%d more bytes are needed, and %d of the device's %d are held"
              .formatted(Buffer.bytes(words), held, limits.memoryBytes()));
    }
    VulkanException refusal =
        VulkanException.outOfMemory("no heap has %d bytes left".formatted(Buffer.bytes(words)));
    for (Heap heap : heaps) {
      if (Buffer.bytes(words)
          <= heap.bytes() - bytes(all().filter(block -> block.heap.equals(heap)))) {
        try {
          var block = new Block(
              Buffer.create(context, words, heap.types(), 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT),
              heap,
              words);
          blocks.add(block);
          return block;
        } catch (VulkanException e) {
          if (!e.isOutOfMemory()) {
            throw e;
          }
          refusal = e; // Other programs may have filled this heap.
        }
      }
    }
    throw refusal;
  }

  private static long bytes(Stream<Block> some) {
    return Buffer.bytes(some.mapToLong(block -> block.words).sum());
  }

  private void giveBack(Block block) {
    queue.clear(block.touched());
    blocks.remove(block);
    leaving.add(block);
    queue.afterwards(() -> {
      leaving.remove(block);
      block.buffer.destroy();
    });
  }

  /** Queues zeros for every word that was ever used. */
  void wipe() {
    blocks.forEach(block -> queue.clear(block.touched()));
  }

  private Stream<Block> all() {
    return Stream.concat(blocks.stream(), leaving.stream());
  }
}
