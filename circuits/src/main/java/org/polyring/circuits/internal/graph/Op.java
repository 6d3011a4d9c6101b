package org.polyring.circuits.internal.graph;

import java.util.List;
import org.polyring.circuits.internal.lower.Toolkit;
import org.polyring.circuits.internal.lower.Wire;

/** What a step computes, what it asks of its operands, and how it is made. */
public interface Op {
  /** How many approximations it makes in a row. Each gets an equal share of an error. */
  default int approximations(Node node) {
    return 0;
  }

  /** Whether the errors of its operands reach its result. Those of a comparison vanish in its gap. */
  default boolean carries() {
    return true;
  }

  /**
   * The error that an operand may have.
   *
   * @param share what that may add to the error of the result
   * @param own what its own approximations may add
   */
  default double tolerance(Node node, int operand, double share, double own) {
    return share;
  }

  /** Emits its lines, with approximations that add at most so much error. */
  Wire lower(Toolkit with, Node node, List<Wire> operands, double own);
}
