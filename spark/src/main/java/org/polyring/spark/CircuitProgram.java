package org.polyring.spark;

import java.io.Serial;
import java.util.List;
import org.polyring.circuits.Circuit;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Scheme;

/** A circuit. It travels as its plan, so no executor plans it again. */
final class CircuitProgram extends RowProgram {
  @Serial
  private static final long serialVersionUID = 1;

  private final Circuit circuit;
  private final transient Circuit.Evaluator evaluator;

  CircuitProgram(Circuit circuit, EvaluationKeys keys) {
    super(keys);
    this.circuit = circuit;
    this.evaluator = circuit.evaluator(keys);
  }

  @Override
  Scheme<?, ?> scheme() {
    return circuit.scheme();
  }

  @Override
  int outputCount() {
    return circuit.outputCount();
  }

  @Override
  List<? extends Ciphertext> run(List<Ciphertext> inputs, List<Object> cleartexts) {
    if (!cleartexts.isEmpty()) {
      throw new IllegalArgumentException(
          "a circuit takes only ciphertexts, but a column is plain or an empty array; give the cells of what Circuit.encrypt returned");
    }
    return evaluator.evaluate(inputs);
  }

  @Serial
  private Object readResolve() {
    return new CircuitProgram(circuit, keys);
  }
}
