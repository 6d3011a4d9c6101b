package org.polyring.ir.internal.lower;

import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.value.Values;

/** A compiled function. The scheduler fills it in; after that, any thread may run it. */
public final class Routine {
  /** A node, with the slots that it reads and the slots that are dead after it. */
  static final class Step {
    static final int NO_BUFFER = -1;

    final Node node;
    final int output;
    final int[] inputs;
    final List<Block> regions;
    final int buffer;
    final int[] dead;

    Step(Node node, int[] inputs, List<Block> regions, int buffer, int[] dead) {
      this.node = node;
      this.output = node.slot;
      this.inputs = inputs;
      this.regions = regions;
      this.buffer = buffer;
      this.dead = dead;
    }
  }

  /** The steps of a body or a region. */
  static final class Block {
    final List<Node> parameters;
    final List<Step> steps;
    final int[] results;
    final List<Node> shared;

    Block(List<Node> parameters, List<Step> steps, int[] results, List<Node> shared) {
      this.parameters = parameters;
      this.steps = steps;
      this.results = results;
      this.shared = shared;
    }
  }

  final String name;
  final Source source;
  final BitSet secretBuffers = new BitSet();
  Block body = new Block(List.of(), List.of(), new int[0], List.of());
  List<Node> constants = List.of();
  Object[] initialSlots = {};
  int bufferCount;
  int inlinedDepth;
  long constantTransforms;

  /** Sets of buffers between calls. More sets than processors would only lie idle. */
  private final BlockingQueue<@Nullable Object[]> idle =
      new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());

  Routine(String name, Source source) {
    this.name = name;
    this.source = source;
  }

  /** Runs the body. {@code export} sees the results before their buffers are given back. */
  public <T> T run(Invocation invocation, Object[] arguments, Function<Object[], T> export) {
    @Nullable Object[] reused = idle.poll();
    @Nullable Object[] buffers = reused == null ? new Object[bufferCount] : reused;
    try {
      return export.apply(new Frame(this, invocation, buffers).run(body, arguments));
    } finally {
      secretBuffers.stream().forEach(i -> Values.wipe(buffers[i]));
      // When the queue is full, the buffers are left to the garbage collector.
      boolean unused = idle.offer(buffers);
    }
  }

  /** Returns the buffers that wait for the next call, so that a test can inspect them. */
  List<@Nullable Object[]> idleBuffers() {
    return List.copyOf(idle);
  }
}
