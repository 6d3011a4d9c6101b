package org.polyring.circuits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.circuits.CircuitTest.TOY;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;

/** Each refusal names its step, and what would work. */
class RefusalTest {
  static String refused(Executable call, String... parts) {
    String message =
        String.valueOf(assertThrows(IllegalArgumentException.class, call).getMessage());
    for (String part : parts) {
      assertTrue(message.contains(part), message);
    }
    return message;
  }

  static Circuit plan(UnaryOperator<Values> steps, double error) {
    return Circuit.of(TOY, c -> c.output(steps.apply(c.input(4, -1, 10)), error));
  }

  @Test
  void aStepThatMakesNoSense() {
    refused(() -> plan(Values::inverse, 1), "inverse at RefusalTest.java:", "[-1, 10]", "assume");
    refused(() -> plan(Values::sqrt, 1), "sqrt at", "assume(0, high)");
    refused(() -> plan(x -> x.apply(Math::log), 1), "apply at", "NaN at -1");
    refused(() -> plan(x -> x.add(new double[3]), 1), "add at", "4 and 3");
    refused(() -> plan(x -> x.multiply(Double.NaN), 1), "multiply at", "NaN");
    refused(() -> plan(x -> x.divide(0), 1), "divide at", "zero");
    refused(() -> plan(x -> x.times(new double[4][2]), 1), "times at", "row 0", "2 entries");
    refused(() -> plan(x -> x.greaterThan(1, 0), 1), "greaterThan at", "gap is 0");
    refused(() -> plan(x -> x.greaterThan(1, 40), 1), "greaterThan at", "farther than 9");
    refused(() -> plan(x -> x.assume(11, 12), 1), "assume at", "[-1, 10]");
    refused(() -> plan(x -> x, 0), "output at", "error is 0");
    refused(() -> Circuit.of(c -> c.input(0, 0, 1)), "input at", "length is 0");
    refused(() -> Circuit.of(c -> c.input(1, 1, 0)), "input at", "rising order");
    refused(() -> Circuit.of(c -> c.input(1, 0, 1)), "no output");
  }

  @Test
  void anErrorThatCannotBeKept() {
    refused(() -> plan(x -> x.greaterThan(1, 1e-12), 0.1), "greaterThan at", "widen the gap");
    refused(() -> plan(Values::relu, 1e-13), "relu at", "larger error");
    refused(
        () ->
            Circuit.of(TOY.maxHeap(1000), c -> c.output(c.input(4, 0, 1).relu().sum(), 0.1)),
        "maxHeap",
        "sum at");
    refused(
        () -> Circuit.of(TOY.maxDepth(1), c -> c.output(c.input(4, -1, 1).relu(), 0.01)),
        "relu at",
        "raise maxDepth");
  }

  @Test
  void theErrorThatARefusalSuggestsCanBeKept() {
    UnaryOperator<Values> steps = x -> x.add(1).multiply(1e9).sum();
    String message = refused(() -> plan(steps, 1e-9), "most from multiply at RefusalTest.java");
    var suggested =
        Pattern.compile("an error of (\\S+) or more").matcher(message).results().findFirst();
    double error = Double.parseDouble(suggested.orElseThrow().group(1));
    assertEquals(44e9, plan(steps, error).run(new double[] {10, 10, 10, 10}).get(0)[0], error);
  }

  @Test
  void inputsForWhichNothingIsPromised() {
    Circuit circuit = plan(x -> x.assume(0, 9).greaterThan(2, 0.5).multiply(x.argmax(1)), 0.01);
    try (SecretKey key = circuit.newSecretKey()) {
      refused(() -> circuit.encrypt(key), "1 in all", "got 0");
      refused(() -> circuit.encrypt(key, new double[3]), "takes 4 values, but got 3");
      refused(
          () -> circuit.encrypt(key, new double[] {0, 0, 11, 0}), "index 2 of input 0", "[-1, 10]");
      refused(() -> circuit.run(new double[] {0, Double.NaN, 5, 0}), "index 1", "NaN");
      refused(() -> circuit.dryRun(new double[] {0, 0, 0, 9.1}), "assume at", "index 3");
      refused(() -> circuit.run(new double[] {0, 1.6, 5, 0}), "greaterThan at", "index 1");
      refused(() -> circuit.encrypt(key.publicKey(), new double[] {0, 4.1, 5, 0}), "argmax at");
      refused(
          () -> circuit.encryptInput(key.publicKey(), 0, new double[] {0, 4.1, 5, 0}), "argmax at");
      refused(() -> circuit.encryptInput(key.publicKey(), 1, new double[4]), "inputs 0 to 0");
    }
  }

  @Test
  void keysAndCiphertextsInTheWrongPlace() {
    Circuit circuit = plan(x -> x.multiply(x), 0.01), other = plan(Values::relu, 0.01);
    try (SecretKey key = circuit.newSecretKey();
        SecretKey otherKey = other.newSecretKey()) {
      var inputs = circuit.encrypt(key, new double[4]);
      var server = circuit.evaluator(key.evaluationKeys(circuit.keyRequest()));
      refused(() -> circuit.evaluator(key.evaluationKeys(KeyRequest.none())), "keyRequest()");
      refused(() -> circuit.evaluator(otherKey.evaluationKeys(other.keyRequest())), "keyRequest()");
      refused(() -> server.evaluate(List.of()), "1 input ciphertexts, but got 0");
      refused(() -> server.evaluate(other.encrypt(otherKey, new double[4])), "not the input");
      refused(() -> server.evaluate(server.evaluate(inputs)), "not the input");
      refused(() -> circuit.decrypt(key, inputs), "not the result");
    }
  }

  @Test
  void valuesOutsideTheirCircuit() {
    List<Values> escaped = new ArrayList<>();
    plan(
        x -> {
          escaped.add(x);
          return x;
        },
        1);
    refused(() -> plan(x -> x.add(escaped.get(0)), 1), "another circuit");
    assertThrows(IllegalStateException.class, () -> escaped.get(0).sum());
  }
}
