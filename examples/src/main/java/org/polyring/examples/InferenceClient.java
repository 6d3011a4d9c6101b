package org.polyring.examples;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import java.util.stream.IntStream;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;

/**
 * The client of encrypted inference. It asks a question by writing two files into a folder, and
 * later reads the answer of {@link InferenceServer} there. Its secret key stays in another file.
 */
final class InferenceClient {
  private final Ckks ckks;
  private final Path folder;
  private final Path secretFile;
  private final double[] input;

  InferenceClient(CkksParameters parameters, Path folder, Path secretFile) {
    this.ckks = Ckks.of(parameters);
    this.folder = folder;
    this.secretFile = secretFile;
    this.input = new Random(1).doubles(parameters.slotCount(), -1, 1).toArray();
  }

  void ask(Report report) throws IOException {
    // The keys depend on the shape of the matrices, so the client need not know the weights.
    KeyRequest request = CkksMatrix.keyRequest(ckks.parameters(), input.length, input.length)
        .and(KeyRequest.multiplication());
    Files.createDirectories(folder);
    try (SecretKey secret = ckks.newSecretKey();
        OutputStream secretOut = Files.newOutputStream(secretFile, StandardOpenOption.CREATE_NEW);
        OutputStream keys = Files.newOutputStream(folder.resolve("keys"));
        OutputStream query = Files.newOutputStream(folder.resolve("query"))) {
      secret.writeTo(secretOut);
      report.time("make the keys", () -> secret.evaluationKeys(request)).writeTo(keys);
      ckks.encrypt(input, secret).writeTo(query);
    }
    report.line(
        "Wrote %.1f MB of keys, and a query of %.1f MB.", megabytes("keys"), megabytes("query"));
  }

  void read(Report report) throws IOException {
    try (InputStream secretIn = Files.newInputStream(secretFile);
        SecretKey secret = ckks.readSecretKey(secretIn);
        InputStream answer = Files.newInputStream(folder.resolve("answer"))) {
      double[] output = ckks.decrypt(ckks.readCiphertext(answer), secret);

      // Only to check the example does the client look at the server's network.
      double[] expected = Network.of(input.length).apply(input);
      double error = IntStream.range(0, output.length)
          .mapToDouble(i -> Math.abs(output[i] - expected[i]))
          .max()
          .orElseThrow();
      report.compare("The first output", expected[0], output[0], 0x1p-20);
      report.compare("The largest error, in units of 2^-20", 0, error * 0x1p20, 1);
    }
  }

  private double megabytes(String file) throws IOException {
    return Files.size(folder.resolve(file)) / 1e6;
  }
}
