package org.polyring.circuits.internal.graph;

import java.util.ArrayList;
import java.util.List;
import org.polyring.schemes.Range;

/** The steps and outputs that a user's function has named so far. Not thread-safe. */
public final class Trace {
  private final List<Node> nodes = new ArrayList<>();
  private final List<Graph.Output> outputs = new ArrayList<>();
  private boolean closed;

  /** Starts one call of the user's, which is named by its method and the line that made it. */
  public Call call(String method) {
    if (closed) {
      throw new IllegalStateException(
          "the circuit is already planned; call %s inside the function that Circuit.of takes"
              .formatted(method));
    }
    String place = StackWalker.getInstance()
        .walk(frames -> frames.dropWhile(frame -> isOurs(frame.getClassName())).findFirst())
        .filter(frame -> frame.getFileName() != null)
        .map(frame -> " at %s:%d".formatted(frame.getFileName(), frame.getLineNumber()))
        .orElse("");
    return new Call(this, method + place);
  }

  private static boolean isOurs(String type) {
    return type.equals(Trace.class.getName())
        || type.equals("org.polyring.circuits.Values")
        || type.equals("org.polyring.circuits.Circuit$Builder");
  }

  Node add(String name, Op op, List<Node> operands, int length, Range range) {
    nodes.add(new Node(nodes.size(), name, op, operands, length, range));
    return nodes.get(nodes.size() - 1);
  }

  void add(Graph.Output output) {
    outputs.add(output);
  }

  /** Ends the trace. */
  public Graph close() {
    closed = true;
    if (outputs.isEmpty()) {
      throw new IllegalArgumentException(
          "the circuit has no output; name each result with output(values, error)");
    }
    return new Graph(List.copyOf(nodes), List.copyOf(outputs));
  }
}
