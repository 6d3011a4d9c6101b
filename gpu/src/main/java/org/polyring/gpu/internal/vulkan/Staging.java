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
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferCopy;

/**
 * The only way between host and device: a ring of host memory that the device copies from and to.
 * It is used whatever the memory types are, so a software driver takes a card's path. A piece that held
 * anything but ciphertexts is zeroed as soon as it has served.
 */
final class Staging {
  private static final int WORDS = 8 << 20, PIECE_WORDS = WORDS / 16;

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
    context.atClose(() -> memSet(mapped.slice(0, (int) Math.min(head, WORDS)), 0));
  }

  /** Waits only while the ring is full. */
  void upload(HostRows rows, Region to, int offset) {
    for (int done = 0; done < rows.words(); ) {
      Piece piece = reserve(rows.words() - done);
      int target = to.offset + offset + done;
      rows.copyTo(words(piece), done);
      queue.record(
          piece.words,
          submission ->
              copy(submission, buffer, piece.start, to.block.buffer, target, piece.words));
      queue.afterwards(() -> release(piece, to.purpose));
      if (to.purpose == Purpose.SECRETS) {
        queue.submit(); // The sooner it has run, the sooner the piece is zeroed.
      } else {
        queue.keepBusy();
      }
      done += piece.words;
    }
  }

  /** The rows are filled by the time the queue has finished. */
  void download(Region from, HostRows rows) {
    for (int done = 0; done < rows.words(); ) {
      Piece piece = reserve(rows.words() - done);
      int first = done;
      queue.record(piece.words, submission -> {
        copy(submission, from.block.buffer, from.offset + first, buffer, piece.start, piece.words);
        submission.barrier(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
      });
      queue.afterwards(() -> {
        rows.copyFrom(words(piece), first);
        release(piece, from.purpose);
      });
      queue.submit();
      done += piece.words;
    }
  }

  /** Adjacent words of the ring. */
  private record Piece(int start, int words) {}

  private LongBuffer words(Piece piece) {
    return mapped.slice(piece.start, piece.words);
  }

  private Piece reserve(int wanted) {
    int start = (int) (head % WORDS);
    int words = Math.min(Math.min(wanted, PIECE_WORDS), WORDS - start);
    while (head + words - tail > WORDS) {
      queue.awaitOldest();
    }
    head += words;
    return new Piece(start, words);
  }

  private void release(Piece piece, Purpose purpose) {
    if (purpose.isWiped()) {
      memSet(words(piece), 0);
    }
    tail += piece.words;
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
