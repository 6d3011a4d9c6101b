package org.polyring.ir.internal.lower;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.polyring.ir.internal.lower.Node.FormRule;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.run.Step;
import org.polyring.ir.internal.value.EngineSpace;

/**
 * Chooses between coefficient and NTT form for each polynomial, and inserts the transforms.
 *
 * <p>A value is computed in one form and has at most one transformed twin, which lives in the
 * value's own scope, so a loop never transforms what does not change. Only linear steps have a
 * choice. A backward walk finds the forms that each value's users ask for; a forward walk then
 * gives each linear step the form that costs the fewest transformed limbs around it.
 */
final class Forms {

  private Forms() {}

  static void choose(Scope body) {
    findDemands(body);
    assign(body);
  }

  private static void findDemands(Scope scope) {
    scope.results.forEach(result -> need(result, isTypedNtt(result)));
    for (int i = scope.nodes.size() - 1; i >= 0; i--) {
      Node node = scope.nodes.get(i);
      node.regions.forEach(Forms::findDemands);
      for (Node input : node.inputs) {
        switch (rule(node)) {
          case AS_TYPED -> need(input, isTypedNtt(input));
          case PRODUCT -> need(input, true);
          case LINEAR -> input.wanted |= node.wanted;
        }
      }
    }
  }

  private static void need(Node node, boolean ntt) {
    node.needed |= bit(ntt);
    node.wanted |= bit(ntt);
  }

  private static void assign(Scope scope) {
    scope.parameters.forEach(parameter -> parameter.ntt = isTypedNtt(parameter));
    List<Node> nodes = scope.nodes;
    scope.nodes = new ArrayList<>(nodes.size());
    for (Node node : nodes) {
      FormRule rule = rule(node);
      node.ntt = switch (rule) {
        case AS_TYPED -> isTypedNtt(node);
        case PRODUCT -> true;
        case LINEAR -> isCheaperInNtt(node);
      };
      for (int i = 0; i < node.inputs.length; i++) {
        Node input = node.inputs[i];
        node.inputs[i] = inForm(input, rule == FormRule.AS_TYPED ? isTypedNtt(input) : node.ntt);
      }
      node.regions.forEach(Forms::assign);
      scope.nodes.add(node);
    }
    scope.results.replaceAll(result -> inForm(result, isTypedNtt(result)));
  }

  private static boolean isCheaperInNtt(Node node) {
    int intoNtt = inputCost(node, true);
    int intoCoefficients = inputCost(node, false);
    int viaNtt = intoNtt + ((node.wanted & bit(false)) == 0 ? 0 : limbs(node));
    int viaCoefficients = intoCoefficients + ((node.wanted & bit(true)) == 0 ? 0 : limbs(node));
    if (viaNtt != viaCoefficients) {
      return viaNtt < viaCoefficients;
    }
    // A transform that can be put off may yet be shared with another term of a sum.
    if (intoNtt == 0 || intoCoefficients == 0) {
      return intoCoefficients != 0;
    }
    return node.wanted == bit(true);
  }

  private static int inputCost(Node node, boolean ntt) {
    int cost = 0;
    for (int i = 0; i < node.inputs.length; i++) {
      Node input = node.inputs[i];
      boolean free = !input.hasTwoForms()
          || (i > 0 && input.equals(node.inputs[0]))
          || input.constant
          || input.ntt == ntt
          || input.transformed != null
          || (input.needed & bit(ntt)) != 0;
      cost += free ? 0 : limbs(input);
    }
    return cost;
  }

  private static Node inForm(Node node, boolean ntt) {
    if (!node.hasTwoForms() || node.ntt == ntt) {
      return node;
    }
    if (node.transformed == null) {
      var twin = new Node(
          ntt ? Step.FORWARD : Step.INVERSE, node.type, new Node[] {node}, node.scope, node.offset);
      twin.kernel = call -> EngineSpace.transform(call.value(0), call.out());
      twin.space = node.space;
      twin.ntt = ntt;
      twin.buffered = true;
      twin.secret = node.secret;
      twin.constant = node.constant;
      twin.uses = 1;
      node.scope.nodes.add(twin);
      node.transformed = twin;
    }
    return node.transformed;
  }

  private static FormRule rule(Node node) {
    return node.hasTwoForms() ? node.rule : FormRule.AS_TYPED;
  }

  private static boolean isTypedNtt(Node node) {
    return node.hasTwoForms() && ((PolynomialType) node.type()).form() == Form.EVAL;
  }

  static int limbs(Node node) {
    return requireNonNull(node.space).ring().limbCount();
  }

  private static int bit(boolean ntt) {
    return ntt ? 2 : 1;
  }
}
