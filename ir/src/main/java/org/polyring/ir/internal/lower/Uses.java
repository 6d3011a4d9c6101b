package org.polyring.ir.internal.lower;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.polyring.ir.internal.lower.Operation.Trait;

/** How often each value is used. A step that no result and no effect needs is dead. */
final class Uses {
  private final int[] counts;
  private final IdentityHashMap<Scope, List<Node>> live = new IdentityHashMap<>();

  private Uses(Graph graph) {
    counts = new int[graph.size()];
    walk(graph.body());
  }

  static Uses count(Graph graph) {
    return new Uses(graph);
  }

  /** Returns the steps of a scope that are not dead, in order. */
  List<Node> live(Scope scope) {
    return requireNonNull(live.get(scope));
  }

  boolean isUsedOnce(Node node) {
    return counts[node.number] == 1;
  }

  private boolean isLive(Node node) {
    return counts[node.number] > 0 || node.has(Trait.EFFECT);
  }

  private void walk(Scope scope) {
    var kept = new ArrayList<Node>();
    scope.results().forEach(this::use);
    for (int i = scope.nodes().size() - 1; i >= 0; i--) {
      Node node = scope.nodes().get(i);
      if (isLive(node)) {
        node.regions.forEach(this::walk);
        node.inputs.forEach(this::use);
        kept.add(node);
      }
    }
    Collections.reverse(kept);
    live.put(scope, Collections.unmodifiableList(kept));
  }

  private void use(Node node) {
    counts[node.number]++;
  }
}
