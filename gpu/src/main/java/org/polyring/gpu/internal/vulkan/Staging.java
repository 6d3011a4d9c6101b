package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.memLongBuffer;
import static org.lwjgl.system.MemoryUtil.memSet;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_HOST_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_HOST_BIT;
import static org.lwjgl.vulkan.VK10.VK_WHOLE_SIZE;
import static org.lwjgl.vulkan.VK10.vkCmdCopyBuffer;
import static org.lwjgl.vulkan.VK10.vkMapMemory;

import java.nio.LongBuffer;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferCopy;

/**
 * The only way between host and device: a ring of host memory that the device copies from and to.
 * It is used whatever the memory types are, so a software driver takes a card's path. A piece is
 * zeroed as soon as it has served.
 */
final class Staging {
  private static final int WORDS = 2 << 20, PIECE_WORDS = WORDS / 4;

  private final Driver driver;
  private final Queue queue;
  private final Buffer buffer;
  private final LongBuffer mapped;

  /** Words from the tail up to the head, modulo the size, are in use. */
  private long head, tail;

  Staging(Context context, Queue queue) {
    this.driver = context.driver;
    this.queue = queue;
    int shared = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    // The host reads uncached memory many times more slowly.
    Buffer created = Buffer.create(context, WORDS, ~0, shared, VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    context.atClose(created::destroy);
    try (MemoryStack stack = stackPush()) {
      PointerBuffer address = stack.mallocPointer(1);
      driver.check(
          "vkMapMemory",
          () -> vkMapMemory(context.device, created.memory(), 0, VK_WHOLE_SIZE, 0, address));
      this.buffer = created;
      this.mapped = memLongBuffer(address.get(0), WORDS);
    }
    context.atClose(() -> memSet(mapped, 0));
  }

  /** Copies rows of one length, end to end, into a region. Waits only while the ring is full. */
  void upload(List<long[]> rows, Region to) {
    for (int done = 0; done < length(rows); ) {
      Piece piece = reserve(rows, done);
      piece.forEachRun(mapped::put);
      queue.record(
          piece.words,
          submission -> copy(
              submission,
              buffer,
              piece.start,
              to.block.buffer,
              to.offset + piece.first,
              piece.words));
      queue.afterwards(() -> release(piece));
      queue.submit();
      done += piece.words;
    }
  }

  /** Queues the reverse. The rows are filled by the time the queue has finished. */
  void download(Region from, List<long[]> rows) {
    for (int done = 0; done < length(rows); ) {
      Piece piece = reserve(rows, done);
      queue.record(piece.words, submission -> {
        Buffer source = from.block.buffer;
        copy(submission, source, from.offset + piece.first, buffer, piece.start, piece.words);
        submission.barrier(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
      });
      queue.afterwards(() -> {
        piece.forEachRun(mapped::get);
        release(piece);
      });
      queue.submit();
      done += piece.words;
    }
  }

  private interface Run {
    void copy(int inRing, long[] row, int inRow, int words);
  }

  /** The words of some rows from the first on, and where in the ring they start. */
  private record Piece(List<long[]> rows, int first, int words, int start) {
    void forEachRun(Run run) {
      int width = rows.get(0).length;
      for (int done = 0; done < words; ) {
        int inRow = (first + done) % width, length = Math.min(width - inRow, words - done);
        run.copy(start + done, rows.get((first + done) / width), inRow, length);
        done += length;
      }
    }
  }

  private Piece reserve(List<long[]> rows, int first) {
    int start = (int) (head % WORDS);
    int words = Math.min(Math.min(length(rows) - first, PIECE_WORDS), WORDS - start);
    while (head + words - tail > WORDS) {
      queue.awaitOldest();
    }
    head += words;
    return new Piece(rows, first, words, start);
  }

  private void release(Piece piece) {
    memSet(mapped.slice(piece.start, piece.words), 0);
    tail += piece.words;
  }

  private static int length(List<long[]> rows) {
    return rows.size() * rows.get(0).length;
  }

  private void copy(Submission in, Buffer from, int source, Buffer to, int target, int words) {
    try (MemoryStack stack = stackPush()) {
      var range = VkBufferCopy.calloc(1, stack)
          .srcOffset(Buffer.bytes(source))
          .dstOffset(Buffer.bytes(target))
          .size(Buffer.bytes(words));
      driver.run(
          "vkCmdCopyBuffer", () -> vkCmdCopyBuffer(in.commands, from.handle(), to.handle(), range));
    }
  }
}
