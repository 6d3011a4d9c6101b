package org.polyring.ir.internal.lower;

/** The passes that take steps away. */
final class Simplifier {
  private Simplifier() {}

  /** Drops the nodes that no result and no effect needs, and counts the uses of the rest. */
  static void removeDead(Scope scope) {
    scope.results.forEach(result -> result.uses++);
    for (int i = scope.nodes.size() - 1; i >= 0; i--) {
      Node node = scope.nodes.get(i);
      if (isLive(node)) {
        node.regions.forEach(Simplifier::removeDead);
        for (Node input : node.inputs) {
          input.uses++;
        }
      }
    }
    scope.nodes.removeIf(node -> !isLive(node));
  }

  /**
   * Merges a sum with a product that only it uses. This comes after the choice of forms, so that it
   * never costs a transform.
   */
  static void fuse(Scope scope) {
    for (Node sum : scope.nodes) {
      sum.regions.forEach(Simplifier::fuse);
      for (int i = 0; sum.fusion != null && i < 2; i++) {
        Node term = sum.inputs[i];
        if (term.is(sum.fusion.product())
            && term.uses == 1
            && term.scope.equals(scope)
            && !term.constant) {
          term.uses = 0;
          sum.name = "multiply-add";
          sum.inputs = new Node[] {term.inputs[0], term.inputs[1], sum.inputs[1 - i]};
          sum.kernel = sum.fusion.multiplyAdd();
          sum.fusion = null;
        }
      }
    }
    scope.nodes.removeIf(node -> !isLive(node));
  }

  private static boolean isLive(Node node) {
    return node.uses > 0 || node.effect;
  }
}
