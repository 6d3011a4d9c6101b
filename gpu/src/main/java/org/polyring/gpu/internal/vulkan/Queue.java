package org.polyring.gpu.internal.vulkan;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;
import static org.lwjgl.vulkan.VK10.vkGetDeviceQueue;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkQueue;

/**
 * Runs commands one after another, while the host goes on.
 *
 * <p>If the driver fails here, commands that earlier calls queued may never run, and values would be
 * quietly wrong. So any failure counts as the loss of the device, and is thrown from then on.
 */
final class Queue {
  /** So far may the host run ahead. */
  private static final int MAX_PENDING = 256;

  private final Context context;
  private final VkQueue handle;
  private final Deque<Submission> pending = new ArrayDeque<>();
  private final Deque<Submission> idle = new ArrayDeque<>();
  private @Nullable Submission recording;
  private @Nullable String failure;

  Queue(Context context) {
    this.context = context;
    try (MemoryStack stack = stackPush()) {
      PointerBuffer out = stack.mallocPointer(1);
      vkGetDeviceQueue(context.device, context.adapter.queueFamily(), 0, out);
      handle = new VkQueue(out.get(0), context.device);
    }
  }

  /** Records one command, which passes over so many words. A very large one gets a submission of its own. */
  void record(long words, Consumer<Submission> command) {
    if (recording != null && !recording.hasRoomFor(words)) {
      submit();
    }
    guard(() -> {
      Submission current = recording != null ? recording : begin();
      current.startCommand(words);
      command.accept(current);
    });
  }

  void clear(Region region) {
    long offset = Buffer.bytes(region.offset), size = Buffer.bytes(region.words);
    record(
        region.words,
        to -> context.driver.run(
            "vkCmdFillBuffer",
            () -> vkCmdFillBuffer(to.commands, region.block.buffer.handle(), offset, size, 0)));
  }

  /** Has the host do something once the command that was just recorded has run. */
  void afterwards(Runnable action) {
    requireNonNull(recording).afterwards.add(action);
  }

  /** Starts what has been recorded. */
  void submit() {
    guard(() -> {
      if (recording != null) {
        recording.submit(handle);
        pending.add(recording);
        recording = null;
      }
    });
  }

  void awaitOldest() {
    submit();
    guard(this::retire);
  }

  void finish() {
    submit();
    while (!pending.isEmpty()) {
      guard(this::retire);
    }
  }

  void requireWorking() {
    if (failure != null) {
      throw VulkanException.lost(failure);
    }
  }

  private Submission begin() {
    while (pending.size() >= MAX_PENDING
        || (!pending.isEmpty() && pending.element().isDone())) {
      retire();
    }
    Submission next = idle.isEmpty() ? new Submission(context) : idle.pop();
    next.begin();
    recording = next;
    return next;
  }

  private void retire() {
    Submission oldest = pending.remove();
    oldest.await();
    oldest.afterwards.forEach(Runnable::run);
    oldest.afterwards.clear();
    idle.push(oldest);
  }

  private void guard(Runnable step) {
    requireWorking();
    try {
      step.run();
    } catch (VulkanException e) {
      failure = e.detail();
      requireWorking();
    }
  }
}
