package org.polyring.ir.internal.lower;

import java.util.List;
import org.polyring.ir.internal.lower.Operation.Trait;

/** How often each value is used. A step that no result and no effect needs is dead. */
final class Uses {
  private final int[] counts;

  private Uses(Graph graph) {
    counts = new int[graph.size()];
    walk(graph.body());
  }

  static Uses count(Graph graph) {
    return new Uses(graph);
  }

  /** Returns the steps of a scope that are not dead, in order. */
  List<Node> live(Scope scope) {
    return scope.nodes().stream().filter(this::isLive).toList();
  }

  boolean isUsedOnce(Node node) {
    return counts[node.number] == 1;
  }

  private boolean isLive(Node node) {
    return counts[node.number] > 0 || node.has(Trait.EFFECT);
  }

  private void walk(Scope scope) {
    scope.results().forEach(this::use);
    for (int i = scope.nodes().size() - 1; i >= 0; i--) {
      Node node = scope.nodes().get(i);
      if (isLive(node)) {
        node.regions.forEach(this::walk);
        node.inputs.forEach(this::use);
      }
    }
  }

  private void use(Node node) {
    counts[node.number]++;
  }
}
