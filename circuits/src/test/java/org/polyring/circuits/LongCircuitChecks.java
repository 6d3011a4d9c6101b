package org.polyring.circuits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.circuits.CircuitTest.TOY;
import static org.polyring.circuits.RefusalTest.plan;
import static org.polyring.circuits.RefusalTest.refused;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.CkksCiphertext;

/** These take seconds each, so .ci/circuits runs them and mvn verify does not. */
class LongCircuitChecks {
  @Test
  void aRefusalAfterTheWholeSearch() {
    refused(() -> plan(x -> x.apply(Math::signum), 0.01), "apply at", "use greaterThan");
    refused(
        () -> Circuit.of(TOY.maxDepth(6), c -> c.output(c.input(4, 0, 1).max(), 3e-9)),
        "max at",
        "bootstraps");
  }

  @Test
  void ownersEncryptTheirOwnInputsAndAnExecutorHelps() {
    var tasks = new AtomicInteger();
    Executor counting = task -> {
      tasks.incrementAndGet();
      task.run();
    };
    Circuit circuit = Circuit.of(Circuit.Options.DEFAULT.insecureDegree(4096), c -> {
      Values a = c.input(3, 0, 10), b = c.input(3, 0, 10);
      c.output(a.greaterThan(b, 1), 0.1);
      c.output(a.divide(b.add(10)).divide(2), 1e-3);
    });
    try (SecretKey secret = circuit.newSecretKey()) {
      List<CkksCiphertext> inputs =
          new ArrayList<>(circuit.encryptInput(secret.publicKey(), 0, new double[] {0, 5, 10}));
      inputs.addAll(circuit.encryptInput(secret.publicKey(), 1, new double[] {1, 4, 0}));
      Circuit.Evaluator server =
          circuit.withExecutor(counting).evaluator(secret.evaluationKeys(circuit.keyRequest()));
      for (int run = 0; run < 2; run++) {
        List<double[]> results = circuit.decrypt(secret, server.evaluate(inputs));
        assertArrayEquals(new double[] {0, 1, 1}, results.get(0), 0.1);
        assertArrayEquals(new double[] {0, 5.0 / 28, 0.5}, results.get(1), 1e-3);
      }
    }
    assertTrue(tasks.get() > 0);
  }
}
