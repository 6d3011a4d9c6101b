package org.polyring.circuits.internal.graph;

import java.util.Comparator;
import java.util.List;
import org.polyring.circuits.internal.lower.Extremes;
import org.polyring.circuits.internal.lower.Toolkit;
import org.polyring.circuits.internal.lower.Unmet;
import org.polyring.circuits.internal.lower.Wire;
import org.polyring.circuits.internal.program.Program;
import org.polyring.circuits.internal.program.Slots;
import org.polyring.schemes.ckks.SlotNoise;

/** A whole trace, which can be lowered for any slots and noise. For one planning, on one thread. */
public final class Graph {
  /** A result, the largest error that it may have, and the call that asked for it. */
  public record Output(Node node, double error, String name) {}

  private final List<Node> nodes;
  private final List<Output> outputs;
  private final Budget budget;

  /** Throws an {@link IllegalArgumentException} if no polynomial is near enough to some function. */
  public Graph(List<Node> nodes, List<Output> outputs) {
    this.budget = new Budget(nodes, outputs);
    this.nodes = nodes;
    this.outputs = outputs;
  }

  /** The most slots that some step can use. */
  public int usefulSlots() {
    return nodes.stream()
        .filter(node -> isInput(node) || budget.readers(node) > 0)
        .mapToInt(node -> node.op() instanceof Approximations.Argmax
            ? Extremes.argmaxSlots(node.length())
            : Slots.powerOfTwo(node.length()))
        .max()
        .orElseThrow();
  }

  private static boolean isInput(Node node) {
    return node.op() instanceof Arithmetic.Input;
  }

  /**
   * The program that keeps the outputs' errors under this noise.
   *
   * @param signDegree the highest degree of a sign's stages
   * @throws Unmet with the step that is the cause, if there is none
   */
  public Program lower(int slots, SlotNoise noise, int signDegree) {
    Toolkit with = Toolkit.of(slots, noise, signDegree);
    Wire[] wires = new Wire[nodes.size()];
    nodes.stream().filter(Graph::isInput).forEach(node -> lower(with, node, wires));
    nodes.stream()
        .filter(node -> !isInput(node) && budget.readers(node) > 0)
        .forEach(node -> lower(with, node, wires));
    List<Wire> results =
        outputs.stream().map(output -> hold(with, output.node, wires)).toList();
    for (int i = 0; i < outputs.size(); i++) {
      Output output = outputs.get(i);
      Wire result = with.out().atRest(results.get(i));
      if (!(result.error().bound() <= output.error)) {
        throw tooNoisy(output, result, wires);
      }
      with.out().beginStep(output.node.index());
      with.out().output(result, output.error);
    }
    return with.out().program(nodes.stream().map(Node::name).toList());
  }

  private void lower(Toolkit with, Node node, Wire[] wires) {
    with.out().beginStep(node.index());
    List<Wire> operands = node.operands().stream().map(x -> wires[x.index()]).toList();
    try {
      Wire result = node.op().lower(with, node, operands, budget.own(node)).within(node.range());
      // As a form, the product with a matrix would be taken again for each reader.
      boolean shared = result.hasMatrix() && budget.readers(node) > 1;
      wires[node.index()] = shared ? with.framing().hold(result) : result;
    } catch (Unmet unmet) {
      throw blame(node, unmet);
    }
  }

  private static Wire hold(Toolkit with, Node node, Wire[] wires) {
    with.out().beginStep(node.index());
    try {
      return with.framing().hold(wires[node.index()]);
    } catch (Unmet unmet) {
      throw blame(node, unmet);
    }
  }

  static Unmet blame(Node node, Unmet unmet) {
    return new Unmet("cannot plan %s: %s", node.name(), unmet.reason());
  }

  /** Follows the noisiest operands back from an output, and blames the step that enlarges the noise most. */
  private static Unmet tooNoisy(Output output, Wire held, Wire[] wires) {
    Comparator<Node> byNoise = Comparator.comparingDouble(node -> floor(wires[node.index()]));
    Node cause = output.node;
    double most = 0;
    for (Node node = output.node; ; ) {
      Node before = node.op().carries() ? node.operands().stream().max(byNoise).orElse(null) : null;
      // Where the noise starts, it is to blame unless some later step has doubled it.
      double growth =
          before == null ? 2 : floor(wires[node.index()]) / floor(wires[before.index()]);
      if (growth > most) {
        most = growth;
        cause = node;
      }
      if (before == null) {
        break;
      }
      node = before;
    }
    return new Unmet(
        "cannot keep %s within %.3g, since its noise can reach %.3g. That comes most from %s, whose values lie in %s; allow an error of %.3g or more, or narrow the ranges up to that step, where they are declared or with assume",
        output.name,
        output.error,
        floor(held),
        cause.name(),
        cause.range(),
        Math.max(5 * floor(held), 2 * held.error().bound()));
  }

  /** The error that no better approximation would remove. */
  private static double floor(Wire x) {
    return x.error().noise() + 0x1p-50 * x.range().magnitude() + Double.MIN_NORMAL;
  }
}
