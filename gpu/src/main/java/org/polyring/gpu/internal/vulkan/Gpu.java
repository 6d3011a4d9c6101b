package org.polyring.gpu.internal.vulkan;

import static org.lwjgl.vulkan.VK10.vkDeviceWaitIdle;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** An open device, as memory and a queue of commands that run in order. */
public final class Gpu implements AutoCloseable {
  /** What a rehearsal may be promised. */
  private static final long REHEARSED_BYTES = 1L << 40;

  private final Tap tap;
  private final Context context;
  private final Limits limits;
  private final Queue queue;
  private final Arena arena;
  private final Staging staging;
  private final PipelineCache cache;
  private final Pipelines pipelines;
  private BooleanSupplier makeRoom = () -> false;

  /** Opens the best device that has the name. */
  public Gpu(Settings settings) {
    tap = new Tap(settings.driver());
    context = new Context(tap, settings.name());
    try {
      List<Heap> heaps = context.adapter.heaps();
      if (settings.rehearses()) {
        heaps = List.of(new Heap(heaps.get(0).types(), REHEARSED_BYTES, true));
      }
      limits = context.adapter.limits(heaps).and(settings.most());
      queue = new Queue(context);
      arena = new Arena(context, queue, limits, heaps);
      staging = new Staging(context, queue);
      cache = new PipelineCache(context, settings.cache());
      pipelines = new Pipelines(context, queue, cache);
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

  public boolean hasDoubles() {
    return context.adapter.hasDoubles();
  }

  /** The memory that one workgroup may share. */
  public int workgroupBytes() {
    return context.adapter.workgroupBytes();
  }

  public Limits limits() {
    return limits;
  }

  /** Throws if the device is lost. */
  public void requireWorking() {
    queue.requireWorking();
  }

  /** Refuses what cannot fit even the empty device, before any memory is taken for it. */
  public void requireRoom(String what, long words) {
    if (Buffer.bytes(words) > limits.memoryBytes()) {
      throw VulkanException.outOfMemory("%s needs %d bytes, and the device has %d"
          .formatted(what, Buffer.bytes(words), limits.memoryBytes()));
    }
  }

  /** Refuses what must lie in one buffer, and cannot. */
  public void requireBuffer(String what, long words) {
    if (words > limits.bufferWords()) {
      throw VulkanException.outOfMemory("%s needs %d bytes, and a buffer holds %d"
          .formatted(what, Buffer.bytes(words), limits.bufferBytes()));
    }
  }

  /** Names who frees some regions when the memory is full, and says whether there were any to free. */
  public void whenFull(BooleanSupplier makeRoom) {
    this.makeRoom = makeRoom;
  }

  /** A region that holds whatever was there before. */
  public Region allocate(long words, Purpose purpose) {
    requireBuffer("one polynomial or table", words);
    return arena.allocate(words, purpose, makeRoom);
  }

  public void clear(Region region) {
    queue.clear(region);
  }

  /** Queues a copy of rows, which the caller may then change, to a word of a region. */
  public void upload(HostRows rows, Region to, int offset) {
    staging.upload(rows, to, offset);
  }

  /** Queues a copy into rows, which is complete after {@link #finish}. */
  public void download(Region from, HostRows rows) {
    if (tap.discards) {
      throw VulkanException.unavailable("a rehearsal computes nothing, so it has no results");
    }
    staging.download(from, rows);
  }

  public void dispatch(Dispatch call) {
    // Work that is discarded has no time on the device.
    pipelines.dispatch(call, tap.discards ? null : tap.meter);
  }

  /** Measures the calls from now on, or stops that. */
  public void meter(@Nullable Meter meter) {
    tap.meter = meter;
  }

  /** Starts the rehearsal. */
  public void discardWork() {
    finish();
    tap.discards = true;
  }

  /** Starts the queued commands. */
  public void submit() {
    queue.submit();
  }

  /** Starts the queued commands if the device would otherwise be idle. If not, later calls fill the submission. */
  public void keepBusy() {
    queue.keepBusy();
  }

  /** Waits for all commands. */
  public void finish() {
    queue.finish();
  }

  /** Wipes the memory, unless the device is lost and takes no commands, and destroys everything. */
  @Override
  public void close() {
    try {
      arena.wipe();
      queue.finish();
      cache.save();
    } catch (VulkanException lost) {
      // Commands may still be running if only a call has failed.
      vkDeviceWaitIdle(context.device);
    } finally {
      context.close();
    }
  }
}
