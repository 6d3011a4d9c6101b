package org.polyring.ir.internal.lower;

import java.util.List;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.PolynomialType;

/**
 * The forms that each polynomial's users ask for. A form is needed by a user that takes no other. It
 * is also wanted by a linear user, which has a choice, if that user's own result is wanted in it.
 */
final class Demands {
  private final Uses uses;

  // For each node, a set of forms with one bit for each.
  private final byte[] needed;
  private final byte[] wanted;

  private Demands(Graph graph, Uses uses) {
    this.uses = uses;
    this.needed = new byte[graph.size()];
    this.wanted = new byte[graph.size()];
    walk(graph.body());
  }

  static Demands find(Graph graph, Uses uses) {
    return new Demands(graph, uses);
  }

  /** Tells whether a value's type asks for NTT form, as it must be in where a scope begins or ends. */
  static boolean isTypedNtt(Node node) {
    return node.operation.hasTwoForms() && ((PolynomialType) node.type()).form() == Form.EVAL;
  }

  boolean isNeeded(Node node, boolean ntt) {
    return (needed[node.number] & bit(ntt)) != 0;
  }

  boolean isWanted(Node node, boolean ntt) {
    return (wanted[node.number] & bit(ntt)) != 0;
  }

  private void walk(Scope scope) {
    scope.results().forEach(result -> need(result, isTypedNtt(result)));
    List<Node> nodes = uses.live(scope);
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      node.regions.forEach(this::walk);
      for (Node input : node.inputs) {
        switch (node.operation.effectiveRule()) {
          case AS_TYPED -> need(input, isTypedNtt(input));
          case PRODUCT -> need(input, true);
          case LINEAR -> wanted[input.number] |= wanted[node.number];
        }
      }
    }
  }

  private void need(Node node, boolean ntt) {
    needed[node.number] |= bit(ntt);
    wanted[node.number] |= bit(ntt);
  }

  private static byte bit(boolean ntt) {
    return (byte) (ntt ? 2 : 1);
  }
}
