package org.polyring.ir.internal.lower;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyring.Ring;
import org.polyring.ir.internal.lower.Routine.Block;
import org.polyring.ir.internal.lower.Routine.Step;

/**
 * Turns a graph into a routine: it computes the constants, gives every value a slot, and lets
 * polynomials whose lives do not overlap share a buffer.
 */
final class Scheduler {
  private record Shape(Ring ring, boolean ntt) {}

  private final Routine routine;
  private final Map<Scope, Node> running = new HashMap<>();

  private final Map<Shape, Deque<Integer>> freeBuffers = new HashMap<>();

  private int slotCount;

  private Scheduler(Routine routine) {
    this.routine = routine;
  }

  /** Fills a routine. An entry's results may stay in buffers, since its caller copies them. */
  static void schedule(Scope body, boolean isEntry, Routine routine) {
    var prologue = new Scope();
    body.nodes.stream().filter(node -> node.constant).forEach(prologue.nodes::add);
    body.nodes.removeIf(node -> node.constant);
    var used = new LinkedHashSet<Node>();
    findConstants(body, used);
    prologue.results.addAll(used);
    prologue.nodes.forEach(node -> node.scope = prologue);

    // The constant steps form a routine of their own, which runs once, right now.
    var once = new Routine(routine.name, routine.source);
    new Scheduler(once).fill(prologue, List.of(), new Object[0], true);
    Object[] values = once.run(new Invocation(text -> {}), new Object[0], results -> results);
    routine.constantTransforms =
        prologue.nodes.stream().filter(Listing::isTransform).count();
    new Scheduler(routine).fill(body, prologue.results, values, !isEntry);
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
    constants.forEach(constant -> constant.slot = slotCount++);
    findLives(body, resultsEscape);
    Sharing.find(body);
    routine.body = block(body);
    routine.constants = constants;
    routine.initialSlots = new Object[slotCount];
    System.arraycopy(values, 0, routine.initialSlots, 0, values.length);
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
    scope.results.forEach(result -> use(result, resultsEscape));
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
    scope.parameters.forEach(parameter -> parameter.slot = slotCount++);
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
      node.slot = slotCount++;
      boolean pooled =
          node.buffered && !node.escapes && requireNonNull(node.space).ring().hasDegree();
      node.buffer = pooled ? takeBuffer(node) : Step.NO_BUFFER;
      steps.add(
          new Step(node, slots(node.inputs()), List.copyOf(regions), node.buffer, slots(dead)));
    }
    return new Block(scope.parameters, steps, slots(scope.results), scope.shared);
  }

  private int takeBuffer(Node node) {
    Deque<Integer> free = free(node);
    int buffer = free.isEmpty() ? routine.bufferCount++ : free.pop();

    if (node.secret) {
      routine.secretBuffers.set(buffer);
    }
    return buffer;
  }

  private void freeBuffer(Node node) {
    if (node.buffer != Step.NO_BUFFER) {
      free(node).push(node.buffer);
    }
  }

  private Deque<Integer> free(Node node) {
    var shape = new Shape(requireNonNull(node.space).ring(), node.ntt);
    return freeBuffers.computeIfAbsent(shape, unused -> new ArrayDeque<>());
  }

  private static int[] slots(List<Node> nodes) {
    int[] slots = new int[nodes.size()];
    Arrays.setAll(slots, i -> nodes.get(i).slot);
    return slots;
  }
}
