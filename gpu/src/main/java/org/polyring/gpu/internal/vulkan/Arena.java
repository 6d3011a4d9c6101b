package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The device's memory. A driver's allocations are slow and few, so regions share large blocks.
 * Commands run in order, so a region can be reused while commands on it are still queued.
 */
final class Arena {
  /** Rows then start on 256 bytes, so that a card fetches no line for part of its words. */
  private static final int ALIGNMENT = 32;

  private static final int BLOCK_WORDS = 32 << 20, TABLE_BLOCK_WORDS = 1 << 20;

  /** A block is at most this fraction of the memory, so that a small device has several. */
  private static final int FEWEST_BLOCKS = 16;

  private final Context context;
  private final Queue queue;
  private final Limits limits;
  private final List<Heap> heaps;
  private final List<Block> blocks = new ArrayList<>();
  private final NavigableMap<Block.Gap, Block> gaps = new TreeMap<>(), tableGaps = new TreeMap<>();
  private long made;

  Arena(Context context, Queue queue, Limits limits, List<Heap> heaps) {
    this.context = context;
    this.queue = queue;
    this.limits = limits;
    this.heaps = heaps;
    context.atClose(() -> blocks.forEach(block -> block.buffer.destroy()));
  }

  /** @param makeRoom frees some regions when the memory is full, or says that it cannot */
  Region allocate(long words, Purpose purpose, BooleanSupplier makeRoom) {
    long size = (words + ALIGNMENT - 1) & -ALIGNMENT;
    NavigableMap<Block.Gap, Block> index = purpose == Purpose.TABLES ? tableGaps : gaps;
    while (true) {
      Map.Entry<Block.Gap, Block> fit = index.ceilingEntry(new Block.Gap((int) size, 0, 0));
      if (fit != null) {
        return fit.getValue().take(fit.getKey(), (int) size, purpose);
      }
      try {
        grow((int) size, purpose == Purpose.TABLES ? TABLE_BLOCK_WORDS : BLOCK_WORDS, index);
      } catch (VulkanException e) {
        if (!e.isOutOfMemory() || !(freeUnusedBlocks() || makeRoom.getAsBoolean())) {
          throw e;
        }
      }
    }
  }

  /** Adds a block of the usual size, or else of just the size needed. */
  private void grow(int size, int usual, NavigableMap<Block.Gap, Block> index) {
    long share = limits.memoryBytes() / Long.BYTES / FEWEST_BLOCKS & -ALIGNMENT;
    int preferred = (int) Math.min(Math.min(usual, limits.bufferWords()), share);
    try {
      add(Math.max(size, preferred), index);
    } catch (VulkanException e) {
      if (!e.isOutOfMemory() || size >= preferred) {
        throw e;
      }
      add(size, index);
    }
  }

  private void add(int words, NavigableMap<Block.Gap, Block> index) {
    long held = bytes(blocks.stream());
    if (Buffer.bytes(words) > limits.memoryBytes() - held) {
      throw VulkanException.outOfMemory(
          "%d more bytes are needed, and %d of the device's %d are held"
              .formatted(Buffer.bytes(words), held, limits.memoryBytes()));
    }
    VulkanException refusal =
        VulkanException.outOfMemory("no heap has %d bytes left".formatted(Buffer.bytes(words)));
    for (Heap heap : heaps) {
      if (Buffer.bytes(words)
          <= heap.bytes() - bytes(blocks.stream().filter(block -> block.heap.equals(heap)))) {
        try {
          Buffer buffer =
              Buffer.create(context, words, heap.types(), 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
          blocks.add(new Block(buffer, heap, words, made++, index));
          return;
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

  /** Gives them back to the driver, once no queued command can touch them. Says whether there were any. */
  private boolean freeUnusedBlocks() {
    List<Block> unused = blocks.stream().filter(Block::isUnused).toList();
    if (unused.isEmpty()) {
      return false;
    }
    unused.forEach(block -> block.wipe(queue));
    queue.finish();
    for (Block block : unused) {
      block.withdraw();
      blocks.remove(block);
      block.buffer.destroy();
    }
    return true;
  }

  /** Queues zeros wherever anything but ciphertexts has been. */
  void wipe() {
    blocks.forEach(block -> block.wipe(queue));
  }
}
