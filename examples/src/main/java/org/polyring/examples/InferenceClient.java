package org.polyring.examples;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import java.util.stream.IntStream;
import org.polyring.circuits.Circuit;
import org.polyring.circuits.Values;
import org.polyring.schemes.SecretKey;

/**
 * The client of encrypted inference. It asks a question by writing three files into a folder, and
 * later reads the answer of {@link InferenceServer} there. Its secret key stays in another file.
 */
record InferenceClient(Circuit circuit, Path folder, Path secretFile) {
  private static final int WIDTH = 256;
  private static final double ERROR = 0x1p-20;

  /** The network, for a server with a heap of 1 GB. */
  static Circuit plan(Circuit.Options options) {
    return Circuit.of(options.maxHeap(1L << 30), c -> {
      Values x = c.input(WIDTH, -1, 1);
      for (double[][] weights : Network.of(WIDTH).layers()) {
        // The worst case of a row's sum is far past the reach. Encryption checks this claim.
        x = x.times(weights).assume(-Network.REACH, Network.REACH).apply(Network::sigmoid);
      }
      c.output(x, ERROR);
    });
  }

  private static double[] input() {
    return new Random(1).doubles(WIDTH, -1, 1).toArray();
  }

  void ask(Report report) throws IOException {
    Files.createDirectories(folder);
    try (SecretKey secret = circuit.newSecretKey();
        OutputStream secretOut = Files.newOutputStream(secretFile, StandardOpenOption.CREATE_NEW);
        OutputStream plan =
            new BufferedOutputStream(Files.newOutputStream(folder.resolve("circuit")));
        OutputStream keys = Files.newOutputStream(folder.resolve("keys"));
        OutputStream query = Files.newOutputStream(folder.resolve("query"))) {
      secret.writeTo(secretOut);
      circuit.writeTo(plan);
      report
          .time("make the keys", () -> secret.evaluationKeys(circuit.keyRequest()))
          .writeTo(keys);
      circuit.files().writeInputs(circuit.encrypt(secret, input()), query);
    }
    report.line(
        "Wrote %.1f MB of keys, and a query of %.1f MB.", megabytes("keys"), megabytes("query"));
  }

  void read(Report report) throws IOException {
    try (InputStream secretIn = Files.newInputStream(secretFile);
        SecretKey secret = circuit.scheme().readSecretKey(secretIn);
        InputStream answer = Files.newInputStream(folder.resolve("answer"))) {
      double[] output =
          circuit.decrypt(secret, circuit.files().readResults(answer)).get(0);
      double[] expected = Network.of(WIDTH).apply(input());
      double error = IntStream.range(0, output.length)
          .mapToDouble(i -> Math.abs(output[i] - expected[i]))
          .max()
          .orElseThrow();
      report.compare("The first output", expected[0], output[0], ERROR);
      report.compare("The largest error, in units of 2^-20", 0, error / ERROR, 1);
    }
  }

  private double megabytes(String file) throws IOException {
    return Files.size(folder.resolve(file)) / 1e6;
  }
}
