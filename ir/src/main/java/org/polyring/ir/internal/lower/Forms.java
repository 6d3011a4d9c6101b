package org.polyring.ir.internal.lower;

import static java.util.Objects.requireNonNull;
import static org.polyring.ir.internal.lower.Demands.isTypedNtt;

import org.polyring.ir.internal.lower.Operation.FormRule;

/**
 * The form in which each polynomial is computed: coefficients, or NTT values.
 *
 * <p>A value is transformed at most once, for all users that take the other form. Only linear steps
 * have a choice. A forward walk gives each the form that costs the fewest transformed limbs around it.
 */
final class Forms {
  private final Uses uses;
  private final Demands demands;
  private final boolean[] inNtt;

  /** The values that a step before the present one of the walk takes in their other form. */
  private final boolean[] transformed;

  private Forms(Graph graph, Uses uses, Demands demands) {
    this.uses = uses;
    this.demands = demands;
    this.inNtt = new boolean[graph.size()];
    this.transformed = new boolean[graph.size()];
    walk(graph.body());
  }

  static Forms choose(Graph graph, Uses uses, Demands demands) {
    return new Forms(graph, uses, demands);
  }

  boolean isNtt(Node node) {
    return inNtt[node.number];
  }

  /** Tells whether a step takes one of its inputs in the form that it was not computed in. */
  boolean needsTransform(Node user, Node input) {
    boolean asTyped = user.operation.effectiveRule() == FormRule.AS_TYPED;
    return differs(input, asTyped ? isTypedNtt(input) : isNtt(user));
  }

  /** Tells the same of a scope's result, which leaves in the form of its type. */
  boolean needsTransformAsResult(Node result) {
    return differs(result, isTypedNtt(result));
  }

  private boolean differs(Node node, boolean ntt) {
    return node.operation.hasTwoForms() && isNtt(node) != ntt;
  }

  private void walk(Scope scope) {
    scope.parameters().forEach(parameter -> inNtt[parameter.number] = isTypedNtt(parameter));
    for (Node node : uses.live(scope)) {
      inNtt[node.number] = switch (node.operation.effectiveRule()) {
        case AS_TYPED -> isTypedNtt(node);
        case PRODUCT -> true;
        case LINEAR -> isCheaperInNtt(node);
      };
      for (Node input : node.inputs) {
        transformed[input.number] |= needsTransform(node, input);
      }
      node.regions.forEach(this::walk);
    }
    for (Node result : scope.results()) {
      transformed[result.number] |= needsTransformAsResult(result);
    }
  }

  private boolean isCheaperInNtt(Node node) {
    boolean wantedInNtt = demands.isWanted(node, true);
    boolean wantedInCoefficients = demands.isWanted(node, false);
    int intoNtt = inputCost(node, true);
    int intoCoefficients = inputCost(node, false);
    int viaNtt = intoNtt + (wantedInCoefficients ? limbs(node) : 0);
    int viaCoefficients = intoCoefficients + (wantedInNtt ? limbs(node) : 0);
    if (viaNtt != viaCoefficients) {
      return viaNtt < viaCoefficients;
    }
    // A transform that can be put off may yet be shared with another term of a sum.
    if (intoNtt == 0 || intoCoefficients == 0) {
      return intoCoefficients != 0;
    }
    return wantedInNtt && !wantedInCoefficients;
  }

  private int inputCost(Node node, boolean ntt) {
    int cost = 0;
    for (int i = 0; i < node.inputs.size(); i++) {
      Node input = node.input(i);
      boolean free = !differs(input, ntt)
          || (i > 0 && input.equals(node.input(0)))
          || input.isConstant()
          || transformed[input.number]
          || demands.isNeeded(input, ntt);
      cost += free ? 0 : limbs(input);
    }
    return cost;
  }

  private static int limbs(Node node) {
    return requireNonNull(node.operation.space()).ring().limbCount();
  }
}
