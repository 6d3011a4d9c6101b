package org.polyring.circuits.internal.graph;

import java.util.Arrays;
import java.util.List;
import org.polyring.circuits.internal.lower.Unmet;

/**
 * Shares the errors that the outputs allow among the approximations, from the outputs backwards. It only
 * proposes: lowering follows the errors forwards, and proves the bound.
 */
final class Budget {
  /** The part of an output's error that approximations may take. The rest is for noise. */
  private static final double APPROXIMATED = 0.75;

  /** The error of a step's own approximations. */
  private final double[] own;

  /** How many steps and outputs read each. One that no output needs has none. */
  private final int[] readers;

  Budget(List<Node> nodes, List<Graph.Output> outputs) {
    own = new double[nodes.size()];
    readers = new int[nodes.size()];
    double[] weights = weights(nodes);
    double[] tolerances = new double[nodes.size()];
    Arrays.fill(tolerances, Double.POSITIVE_INFINITY);
    for (Graph.Output output : outputs) {
      int index = output.node().index();
      tolerances[index] = Math.min(tolerances[index], APPROXIMATED * output.error());
      readers[index]++;
    }
    for (int i = nodes.size() - 1; i >= 0; i--) {
      if (readers[i] > 0) {
        share(nodes.get(i), weights, tolerances);
      }
    }
  }

  /** For each step, the approximations whose errors reach it, counted once for each way. */
  private static double[] weights(List<Node> nodes) {
    double[] weights = new double[nodes.size()];
    for (Node node : nodes) {
      double carried =
          node.operands().stream().mapToDouble(x -> weights[x.index()]).sum();
      weights[node.index()] = node.op().approximations(node) + (node.op().carries() ? carried : 0);
    }
    return weights;
  }

  private void share(Node node, double[] weights, double[] tolerances) {
    int index = node.index();
    double unit = tolerances[index] / Math.max(1, weights[index]);
    // However little the outputs ask, the values must stay near their range.
    double coarsest = node.range().magnitude() / 64;
    own[index] = Math.min(unit * Math.max(1, node.op().approximations(node)), coarsest);
    for (int k = 0; k < node.operands().size(); k++) {
      int operand = node.operand(k).index();
      double share = unit * Math.max(1, weights[operand]);
      try {
        double tolerance = node.op().tolerance(node, k, share, own[index]);
        // Zero over zero stands for an operand that has no effect.
        tolerances[operand] = tolerance < tolerances[operand] ? tolerance : tolerances[operand];
      } catch (Unmet unmet) {
        throw new IllegalArgumentException(Graph.blame(node, unmet).reason());
      }
    }
    node.operands().stream().mapToInt(Node::index).distinct().forEach(i -> readers[i]++);
  }

  double own(Node node) {
    return own[node.index()];
  }

  int readers(Node node) {
    return readers[node.index()];
  }
}
