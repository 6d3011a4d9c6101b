package org.polyring.ir.internal.run;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.value.Values;

/** A compiled function. The assembler fills it in; after that, any thread may run it. */
public final class Routine {
  /**
   * What a routine needs besides its steps.
   *
   * @param constants the slots that are filled before it starts, and {@code values} their values
   * @param secretBuffers the numbers of the buffers that are wiped after each run
   */
  public record Layout(
      int slotCount,
      List<Slot> constants,
      List<Object> values,
      int bufferCount,
      Set<Integer> secretBuffers) {}

  final String name;
  final Source source;
  Block body = Block.EMPTY;
  Layout layout = new Layout(0, List.of(), List.of(), 0, Set.of());

  @Nullable
  Object[] initialObjects = {};

  long[] initialWords = {};
  int inlinedDepth;
  long constantTransforms;

  /** Sets of buffers between calls. More sets than processors would only lie idle. */
  private final BlockingQueue<@Nullable Object[]> idle =
      new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());

  public Routine(String name, Source source) {
    this.name = name;
    this.source = source;
  }

  public String name() {
    return name;
  }

  public Source source() {
    return source;
  }

  public void fill(Block steps, Layout needs) {
    body = steps;
    layout = needs;
    initialObjects = new Object[needs.slotCount()];
    initialWords = new long[needs.slotCount()];
    for (int i = 0; i < needs.constants().size(); i++) {
      Frame.write(needs.constants().get(i), needs.values().get(i), initialObjects, initialWords);
    }
  }

  /** Notes how deeply calls were inlined, and how many transforms were done while compiling. */
  public void note(int depthOfInlining, long transformsOfConstants) {
    inlinedDepth = depthOfInlining;
    constantTransforms = transformsOfConstants;
  }

  /** Runs the body. {@code export} sees the results before their buffers are given back. */
  public <T> T run(Invocation invocation, Object[] arguments, Function<Object[], T> export) {
    @Nullable Object[] reused = idle.poll();
    @Nullable Object[] buffers = reused == null ? new Object[layout.bufferCount()] : reused;
    var frame = new Frame(this, invocation, buffers);
    try {
      return export.apply(frame.run(body, arguments));
    } finally {
      frame.wipeRegisters();
      layout.secretBuffers().forEach(i -> Values.wipe(buffers[i]));
      // When the queue is full, the buffers are left to the garbage collector.
      boolean unused = idle.offer(buffers);
    }
  }

  /** Returns the buffers that wait for the next call, so that a test can inspect them. */
  List<@Nullable Object[]> idleBuffers() {
    return List.copyOf(idle);
  }
}
