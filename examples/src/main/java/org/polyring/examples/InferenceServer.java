package org.polyring.examples;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.polyring.circuits.Circuit;

/** Runs whatever circuit {@link InferenceClient} left in a folder. It has no secret, and plans nothing. */
final class InferenceServer {
  private InferenceServer() {}

  static void serve(Circuit circuit, Path folder, Report report) throws IOException {
    try (InputStream keys = Files.newInputStream(folder.resolve("keys"));
        InputStream query = Files.newInputStream(folder.resolve("query"))) {
      var inputs = circuit.files().readInputs(query);
      Circuit.Evaluator evaluator = circuit.evaluator(circuit.scheme().readEvaluationKeys(keys));
      var results = report.time("evaluate", () -> evaluator.evaluate(inputs));
      try (OutputStream answer = Files.newOutputStream(folder.resolve("answer"))) {
        circuit.files().writeResults(results, answer);
      }
    }
    report.line("Wrote the answer.");
  }

  static Circuit readCircuit(Path folder) throws IOException {
    try (var in = new BufferedInputStream(Files.newInputStream(folder.resolve("circuit")))) {
      return Circuit.read(in);
    }
  }
}
