package org.polyring.ir.internal.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.RankedTensorType;

/**
 * Finds where a tensor gains a second reference, so that inserts elsewhere can work in place and a
 * loop fills a tensor in linear time.
 *
 * <p>The result of an insert has one reference. Reading it adds none, and neither does handing it
 * for good to an insert, a loop, a call or a terminator. Before any other step that keeps it, the
 * frame calls {@link Cells#share}, after which inserts copy it.
 */
final class Sharing {
  private final Scope scope;

  /** Whether a value from outside the scope may be needed after it. */
  private final Predicate<Node> neededOutside;

  /** The tensors that are used after the place that the backward walk has reached. */
  private final Set<Node> usedLater = new HashSet<>();

  private Sharing(Scope scope, Predicate<Node> neededOutside) {
    this.scope = scope;
    this.neededOutside = neededOutside;
  }

  /** What lies outside a body are its constants, which the next call needs again. */
  static void find(Scope body) {
    new Sharing(body, constant -> true).walk();
  }

  /** Returns the tensors from outside that the scope uses. */
  private Set<Node> walk() {
    scope.shared = use(scope.results);
    for (int i = scope.nodes.size() - 1; i >= 0; i--) {
      Node node = scope.nodes.get(i);
      // Any region but the arm of a branch may run again.
      Predicate<Node> neededAfterRegion = node.branches ? this::isNeeded : value -> true;
      var usedInside = new ArrayList<Node>();
      for (Scope region : node.regions) {
        usedInside.addAll(new Sharing(region, neededAfterRegion).walk());
      }
      usedLater.addAll(usedInside);
      List<Node> stillNeeded = use(node.inputs());
      if (node.takesOver) {
        node.shared = stillNeeded;
      } else if (node.retains) {
        node.shared = node.inputs().stream().filter(Sharing::isTensor).toList();
      }
    }
    usedLater.removeIf(value -> value.scope.equals(scope));
    return usedLater;
  }

  /** Notes a use of each value, and returns the tensors whose last use it is not. */
  private List<Node> use(List<Node> values) {
    var stillNeeded = new ArrayList<Node>();
    for (Node value : values) {
      if (isTensor(value)) {
        if (isNeeded(value)) {
          stillNeeded.add(value);
        }
        usedLater.add(value);
      }
    }
    return stillNeeded;
  }

  private boolean isNeeded(Node value) {
    return usedLater.contains(value) || (!value.scope.equals(scope) && neededOutside.test(value));
  }

  private static boolean isTensor(Node value) {
    return value.type instanceof RankedTensorType;
  }
}
