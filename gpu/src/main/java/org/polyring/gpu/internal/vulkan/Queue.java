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
  private static final int MAX_PENDING = 1024;

  /** Less work than this takes a card no longer than its submission takes the host. */
  private static final long WORTH_STARTING = 1 << 19;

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

  /** Starts what has been recorded, if that is worth while and the device has at most one submission left. */
  void keepBusy() {
    if (recording != null && recording.words() >= WORTH_STARTING) {
      guard(this::retireFinished);
      if (pending.size() <= 1) {
        submit();
      }
    }
  }

  void awaitOldest() {
    submit();
    guard(this::await);
  }

  void finish() {
    submit();
    while (!pending.isEmpty()) {
      guard(this::await);
    }
  }

  void requireWorking() {
    if (failure != null) {
      throw VulkanException.lost(failure);
    }
  }

  private Submission begin() {
    retireFinished();
    if (pending.size() >= MAX_PENDING) {
      await();
    }
    Submission next = idle.isEmpty() ? new Submission(context) : idle.pop();
    next.begin();
    recording = next;
    return next;
  }

  private void retireFinished() {
    while (!pending.isEmpty() && pending.element().isDone()) {
      retire();
    }
  }

  private void await() {
    pending.element().await();
    retire();
  }

  private void retire() {
    Submission oldest = pending.remove();
    oldest.end();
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
