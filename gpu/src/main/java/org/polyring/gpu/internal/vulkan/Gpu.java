package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.vulkan.VK10.vkDeviceWaitIdle;

import java.util.List;
import org.polyring.gpu.internal.shader.U64.Multiplier;

/** An open device, as memory and a queue of commands that run in order. */
public final class Gpu implements AutoCloseable {
  private final Context context;
  private final Limits limits;
  private final Queue queue;
  private final Arena arena;
  private final Staging staging;
  private final Pipelines pipelines;

  /** Opens the best device whose name contains a text, within its own limits and the given ones. */
  public Gpu(Driver driver, String name, Limits most) {
    context = new Context(driver, name);
    try {
      limits = context.adapter.limits().and(most);
      queue = new Queue(context);
      arena = new Arena(context, queue, limits);
      staging = new Staging(context, queue);
      pipelines = new Pipelines(context, queue);
    } catch (RuntimeException e) {
      context.close();
      throw e;
    }
  }

  public String name() {
    return context.adapter.name();
  }

  public boolean isSoftware() {
    return context.adapter.isSoftware();
  }

  public Limits limits() {
    return limits;
  }

  /** Throws if the device is lost. */
  public void requireWorking() {
    queue.requireWorking();
  }

  /** Refuses what cannot fit even the empty device, before any memory is taken for it. */
  public void requireRoom(long words) {
    if (Buffer.bytes(words) > limits.memoryBytes()) {
      throw VulkanException.outOfMemory("the batch needs %d bytes, and the device has %d"
          .formatted(Buffer.bytes(words), limits.memoryBytes()));
    }
  }

  /** A region that holds whatever was there before. */
  public Region allocate(long words) {
    return arena.allocate(words);
  }

  public void clear(Region region) {
    queue.clear(region);
  }

  /** Queues a copy of rows of one length, which the caller may then change. */
  public void upload(List<long[]> rows, Region to) {
    staging.upload(rows, to);
  }

  /** Queues a copy into rows of one length, which is complete after {@link #finish}. */
  public void download(Region from, List<long[]> rows) {
    staging.download(from, rows);
  }

  public void dispatch(Dispatch call, Multiplier multiplier) {
    pipelines.dispatch(call, multiplier);
  }

  /** Starts the queued commands. */
  public void submit() {
    queue.submit();
  }

  /** Waits for them. */
  public void finish() {
    queue.finish();
  }

  /** Wipes the memory, unless the device is lost and takes no commands, and destroys everything. */
  @Override
  public void close() {
    try {
      arena.wipe();
      queue.finish();
    } catch (VulkanException lost) {
      // Commands may still be running if only a call has failed.
      vkDeviceWaitIdle(context.device);
    } finally {
      context.close();
    }
  }
}
