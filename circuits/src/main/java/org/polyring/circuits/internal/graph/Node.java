package org.polyring.circuits.internal.graph;

import java.util.List;
import org.polyring.schemes.Range;

/**
 * One traced step. Immutable.
 *
 * @param index its place in the trace, which its operands come before
 * @param name the user's call, and where it stands
 * @param range holds the true values for any inputs in theirs
 */
public record Node(int index, String name, Op op, List<Node> operands, int length, Range range) {
  Node operand(int i) {
    return operands.get(i);
  }
}
