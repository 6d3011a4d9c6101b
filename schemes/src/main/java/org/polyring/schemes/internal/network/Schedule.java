package org.polyring.schemes.internal.network;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import org.polyring.schemes.internal.network.Source.Node;

/**
 * Hands out the lookups that some outputs need, each as soon as its argument is known. If more are
 * ready than a batch holds, the deepest go first, which frees the memory of their arguments.
 */
final class Schedule {
  /** Enough to fill a large GPU many times. Arguments and results then take 128 MiB. */
  private static final int MAX_BATCH = 4096;

  private final Map<Source, Task> tasks = new HashMap<>();
  private final Queue<Task> ready = new PriorityQueue<>(
      Comparator.<Task>comparingInt(task -> -task.depth).thenComparingInt(task -> task.index));

  private static final class Task {
    final Node node;
    final List<Task> operands = new ArrayList<>();
    final List<Task> readers = new ArrayList<>();
    int index;
    int depth;
    int missingOperands;

    /** The outputs and the unfinished lookups that read it. */
    int uses;

    Task(Node node) {
      this.node = node;
    }
  }

  /** Each of the nodes must come after those that it reads. */
  Schedule(List<Node> nodes, List<Wire> outputs) {
    outputs.forEach(this::use);
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Task task = tasks.get(nodes.get(i));
      if (task != null) {
        task.index = i;
        task.operands.addAll(use(task.node.argument));
        task.operands.forEach(operand -> operand.readers.add(task));
        task.missingOperands = task.operands.size();
        if (task.missingOperands == 0) {
          ready.add(task);
        }
      }
    }
  }

  private List<Task> use(Wire wire) {
    List<Task> used = new ArrayList<>();
    for (Source source : wire.terms().keySet()) {
      if (source instanceof Node node) {
        used.add(tasks.computeIfAbsent(node, unknown -> new Task(node)));
      }
    }
    used.forEach(task -> task.uses++);
    return used;
  }

  /** The next batch, which is empty at the end. */
  List<Node> next() {
    List<Node> batch = new ArrayList<>();
    while (!ready.isEmpty() && batch.size() < MAX_BATCH) {
      batch.add(ready.remove().node);
    }
    return batch;
  }

  /** Takes notice that a batch has run, and gives the results that nothing reads any more. */
  List<Node> finish(List<Node> batch) {
    List<Node> spent = new ArrayList<>();
    for (Node node : batch) {
      Task task = Objects.requireNonNull(tasks.get(node));
      for (Task reader : task.readers) {
        reader.depth = Math.max(reader.depth, task.depth + 1);
        if (--reader.missingOperands == 0) {
          ready.add(reader);
        }
      }
      for (Task operand : task.operands) {
        if (--operand.uses == 0) {
          spent.add(operand.node);
        }
      }
    }
    return spent;
  }
}
