package org.polyring.ir.internal.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.lower.Operation.Trait;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Call;

/**
 * Collects the nodes of one function. On the way it merges equal steps, works out constant scalars,
 * and moves all constant steps out of their regions.
 */
final class GraphBuilder {
  /** What a step computes. */
  private record Key(String name, @Nullable ValueType type, Object detail, List<Node> inputs) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && name.equals(that.name)
          && inputs.equals(that.inputs)
          && Objects.equals(type, that.type)
          && detail.equals(that.detail);
    }

    /** Like steps on nearby inputs get nearby hashes, so a large table stays in the cache. */
    @Override
    public int hashCode() {
      int first = inputs.isEmpty() ? 0 : inputs.get(0).number;
      int hash = Objects.hash(name, type, detail);
      for (Node input : inputs) {
        hash = (hash + input.number - first) * 0x9E3779B9;
      }
      return hash + first;
    }
  }

  /**
   * A scope that still takes nodes.
   *
   * @param variable whether a variable value decides if it runs, or how often
   * @param keys those of its nodes, which no step may use once it is closed
   */
  private record OpenScope(
      boolean variable, List<Node> parameters, List<Node> nodes, List<Key> keys) {
    OpenScope(boolean variable) {
      this(variable, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    Scope withResults(List<Node> results) {
      return new Scope(List.copyOf(parameters), List.copyOf(nodes), List.copyOf(results));
    }
  }

  /** The body, and then each region within the one before. */
  private final List<OpenScope> open = new ArrayList<>();

  private final Map<Key, Node> available = new HashMap<>();
  private int size;

  /** Opens the body. {@code variable} tells whether a variable value may decide if it runs. */
  GraphBuilder(boolean variable) {
    open.add(new OpenScope(variable));
  }

  Graph finish(List<Node> results) {
    return new Graph(body().withResults(results), size);
  }

  /** Opens a region. {@code variable} tells whether its own bounds or condition are. */
  void openRegion(boolean variable) {
    open.add(new OpenScope(variable || isUnderVariableControl()));
  }

  Scope closeRegion(List<Node> results) {
    OpenScope region = open.remove(open.size() - 1);
    region.keys().forEach(available::remove);
    return region.withResults(results);
  }

  boolean isUnderVariableControl() {
    return innermost().variable();
  }

  Node addParameter(Operation operation, Dependence dependence) {
    var parameter = new Node(size++, depth(), operation, List.of(), List.of(), dependence, null);
    innermost().parameters().add(parameter);
    return parameter;
  }

  /** Returns a new node, or an earlier one that computes the same. */
  Node add(Operation operation, List<Node> inputs, List<Scope> regions, Dependence dependence) {
    if (operation.has(Trait.EFFECT) || !regions.isEmpty()) {
      var node = new Node(size++, depth(), operation, inputs, regions, dependence, null);
      innermost().nodes().add(node);
      return node;
    }
    var key =
        new Key(operation.work().name(), operation.type(), operation.work().detail(), inputs);
    return available.computeIfAbsent(key, absent -> addPure(absent, operation, dependence));
  }

  private Node addPure(Key key, Operation operation, Dependence dependence) {
    List<Node> inputs = key.inputs();
    boolean computable = !operation.has(Trait.IN_CONTEXT) && areConstant(inputs);
    Cells known = computable ? fold(operation, inputs) : null;
    // A step that may fail must stay in its region, which may never run.
    boolean movable = known != null || !operation.has(Trait.PARTIAL) || depth() == Graph.BODY_DEPTH;
    boolean constant = computable && movable;
    int depth = constant ? Graph.CONSTANT_DEPTH : depth();
    var node = new Node(size++, depth, operation, inputs, List.of(), dependence, known);
    OpenScope home = constant ? body() : innermost();
    home.nodes().add(node);
    home.keys().add(key);
    return node;
  }

  private static boolean areConstant(List<Node> nodes) {
    for (Node node : nodes) {
      if (!node.isConstant()) {
        return false;
      }
    }
    return true;
  }

  /** Computes a scalar now, since indices and loop bounds decide how later ops are lowered. */
  private static @Nullable Cells fold(Operation operation, List<Node> inputs) {
    if (!(operation.type() instanceof ScalarType)
        || inputs.stream().anyMatch(input -> input.known() == null)) {
      return null;
    }
    try {
      Object[] values = inputs.stream().map(Node::known).toArray();
      return (Cells) operation.work().kernel().run(new Call(values));
    } catch (IllegalArgumentException e) {
      // The step fails again, with its place, if the program ever needs it.
      return null;
    }
  }

  private int depth() {
    return Graph.BODY_DEPTH + open.size() - 1;
  }

  private OpenScope body() {
    return open.get(0);
  }

  private OpenScope innermost() {
    return open.get(open.size() - 1);
  }
}
