package org.polyring.ir.internal.lower;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ValueType;

/**
 * A value in a lowered function, and the step that computes it. It is immutable, and compares by
 * identity. What a pass finds out about a node lies in that pass's result, under the node's number.
 */
public final class Node {
  final int number;

  /** How deeply its scope is nested. Constants lie outside the body, at depth 0. */
  final int depth;

  final Operation operation;
  final List<Node> inputs;
  final List<Scope> regions;
  final Dependence dependence;
  private final @Nullable Cells known;

  Node(
      int number,
      int depth,
      Operation operation,
      List<Node> inputs,
      List<Scope> regions,
      Dependence dependence,
      @Nullable Cells known) {
    this.number = number;
    this.depth = depth;
    this.operation = operation;
    this.inputs = inputs;
    this.regions = regions;
    this.dependence = dependence;
    this.known = known;
  }

  public boolean is(String stepName) {
    return operation.work().name().equals(stepName);
  }

  /** Returns the type of a step that has one result. */
  public ValueType type() {
    return Objects.requireNonNull(operation.type());
  }

  public Node input(int i) {
    return inputs.get(i);
  }

  public List<Node> inputs() {
    return inputs;
  }

  /** Returns what tells this step from others with its name and inputs. */
  public Object detail() {
    return operation.work().detail();
  }

  /** Tells whether the value will be computed while compiling. */
  public boolean isConstant() {
    return depth == Graph.CONSTANT_DEPTH;
  }

  /** Returns the value of a scalar that is known while compiling, and otherwise null. */
  public @Nullable Cells known() {
    return known;
  }

  /** Tells whether the value may depend on a function's arguments, or on what a loop carries. */
  public boolean isVariable() {
    return dependence.variable();
  }

  boolean isSecret() {
    return dependence.secret();
  }

  boolean has(Operation.Trait trait) {
    return operation.has(trait);
  }
}
