package org.polyring.ir.internal.lower;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyring.Ring;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Block;
import org.polyring.ir.internal.run.Invocation;
import org.polyring.ir.internal.run.Routine;
import org.polyring.ir.internal.run.Slot;
import org.polyring.ir.internal.run.Step;
import org.polyring.ir.internal.value.EngineSpace;

/**
 * Turns a graph into a routine: it computes the constants, gives every value a slot, and lets
 * polynomials whose lives do not overlap share a buffer.
 */
final class Scheduler {
  private record Shape(Ring ring, boolean ntt) {}

  private final Routine routine;
  private final Map<Scope, Node> running = new HashMap<>();

  private final Map<Object, Deque<Integer>> freeBuffers = new HashMap<>();

  private final Set<Integer> secretBuffers = new HashSet<>();
  private int slotCount;
  private int bufferCount;

  private Scheduler(Routine routine) {
    this.routine = routine;
  }

  /**
   * Fills a routine, and returns the number of transforms that its constants took. An entry's
   * polynomials may stay in buffers, since its caller copies them.
   */
  static long schedule(Scope body, boolean isEntry, Routine routine) {
    var prologue = new Scope();
    body.nodes.stream().filter(node -> node.constant).forEach(prologue.nodes::add);
    body.nodes.removeIf(node -> node.constant);
    var used = new LinkedHashSet<Node>();
    findConstants(body, used);
    prologue.results.addAll(used);
    prologue.nodes.forEach(node -> node.scope = prologue);

    // The constant steps form a routine of their own, which runs once, right now.
    var once = new Routine(routine.name(), routine.source());
    new Scheduler(once).fill(prologue, List.of(), new Object[0], true);
    Object[] values = once.run(new Invocation(text -> {}, null), new Object[0], results -> results);
    new Scheduler(routine).fill(body, prologue.results, values, !isEntry);
    return prologue.nodes.stream()
        .filter(node -> node.is(Step.FORWARD) || node.is(Step.INVERSE))
        .count();
  }

  private static void findConstants(Scope scope, Set<Node> used) {
    for (Node node : scope.nodes) {
      for (Node input : node.inputs) {
        if (input.constant) {
          used.add(input);
        }
      }
      node.regions.forEach(region -> findConstants(region, used));
    }
    scope.results.stream().filter(result -> result.constant).forEach(used::add);
  }

  private void fill(Scope body, List<Node> constants, Object[] values, boolean resultsEscape) {
    constants.forEach(this::giveSlot);
    findLives(body, resultsEscape);
    Sharing.find(body);
    Block steps = block(body);
    routine.fill(
        steps,
        new Routine.Layout(
            slotCount, slots(constants), List.of(values), bufferCount, secretBuffers));
  }

  /** Finds the step after which each value is dead, and which values outlive their buffer. */
  private void findLives(Scope scope, boolean resultsEscape) {
    for (Node node : scope.nodes) {
      running.put(scope, node);
      node.lastUser = node;
      for (Node input : node.inputs) {
        use(input, node.retains);
      }
      node.regions.forEach(region -> findLives(region, true));
    }
    running.remove(scope);
    scope.results.forEach(result -> use(result, resultsEscape || result.buffers != null));
    for (List<Node> nodes : List.of(scope.parameters, scope.nodes)) {
      for (Node node : nodes) {
        if (node.lastUser != null) {
          node.nextDying = node.lastUser.firstDying;
          node.lastUser.firstDying = node;
        }
      }
    }
  }

  /** A use inside a region lasts as long as the step that holds the region. */
  private void use(Node value, boolean escapes) {
    value.escapes |= escapes;
    value.lastUser = running.get(value.scope);
  }

  private Block block(Scope scope) {
    scope.parameters.forEach(this::giveSlot);
    var steps = new ArrayList<Step>();
    for (Node node : scope.nodes) {
      var regions = new ArrayList<Block>();
      node.regions.forEach(region -> regions.add(block(region)));
      var dead = new ArrayList<Node>();
      for (Node value = node.firstDying; value != null; value = value.nextDying) {
        dead.add(value);
      }
      // The engine lets out be an operand, so a step may take the buffer that it frees.
      dead.forEach(this::freeBuffer);
      if (Action.keepsBits(node.action)) {
        place(node, node.inputs().get(0).slot().index());
      } else {
        giveSlot(node);
      }
      EngineSpace space = node.buffered ? node.space : null;
      if (space != null) {
        boolean ntt = node.ntt;
        node.buffers = new Node.Buffers(new Shape(space.ring(), ntt), () -> space.zero(ntt));
      }
      boolean pooled = node.buffers != null
          && !node.escapes
          && (space == null || space.ring().hasDegree());
      node.buffer = pooled ? takeBuffer(node) : Step.NO_BUFFER;
      steps.add(step(node, regions, dead));
    }
    return new Block(slots(scope.parameters), steps, slots(scope.results), slots(scope.shared));
  }

  private void giveSlot(Node node) {
    place(node, slotCount);
    slotCount += node.width();
  }

  private static void place(Node node, int index) {
    node.slot = new Slot(index, node.type, Types.isWord(node.type), node.ntt, node.secret);
  }

  private static Step step(Node node, List<Block> regions, List<Node> dead) {
    var cleared = new ArrayList<Integer>();
    for (Node value : dead) {
      for (int i = 0; i < value.width() && !value.slot().word(); i++) {
        cleared.add(value.slot().index() + i);
      }
    }
    return new Step(
        new Step.Work(node.name, node.detail, node.offset, node.kernel, node.action),
        node.slot(),
        slots(node.inputs()),
        regions,
        new Step.Storage(
            node.retains,
            slots(node.shared),
            cleared,
            node.buffer,
            node.buffers == null ? null : node.buffers.fresh()));
  }

  private int takeBuffer(Node node) {
    Deque<Integer> free = free(node);
    int buffer = free.isEmpty() ? bufferCount++ : free.pop();

    if (node.secret) {
      secretBuffers.add(buffer);
    }
    return buffer;
  }

  private void freeBuffer(Node node) {
    if (node.buffer != Step.NO_BUFFER) {
      free(node).push(node.buffer);
    }
  }

  private Deque<Integer> free(Node node) {
    return freeBuffers.computeIfAbsent(
        requireNonNull(node.buffers).key(), unused -> new ArrayDeque<>());
  }

  private static List<Slot> slots(List<Node> nodes) {
    return nodes.isEmpty() ? List.of() : nodes.stream().map(Node::slot).toList();
  }
}
