package org.polyring.ir.internal.lower;

import org.polyring.ir.internal.lower.Operation.Fusion;

/** The products that a sum swallows: those that only it uses, in their own scope and form. */
final class Fusions {
  private final Uses uses;
  private final Forms forms;
  private final boolean[] swallowed;

  private Fusions(Graph graph, Uses uses, Forms forms) {
    this.uses = uses;
    this.forms = forms;
    this.swallowed = new boolean[graph.size()];
    walk(graph.body());
  }

  static Fusions find(Graph graph, Uses uses, Forms forms) {
    return new Fusions(graph, uses, forms);
  }

  /** Tells whether a node is such a product. A sum swallows at most one of its two terms. */
  boolean isSwallowed(Node node) {
    return swallowed[node.number];
  }

  private void walk(Scope scope) {
    for (Node node : uses.live(scope)) {
      node.regions.forEach(this::walk);
      for (Node term : node.inputs) {
        if (maySwallow(node, term)) {
          swallowed[term.number] = true;
          break;
        }
      }
    }
  }

  private boolean maySwallow(Node sum, Node term) {
    Fusion fusion = sum.operation.fusion();
    return fusion != null
        && term.is(fusion.product())
        && uses.isUsedOnce(term)
        && term.depth == sum.depth
        && !term.isConstant()
        && !forms.needsTransform(sum, term);
  }
}
