package org.polyring.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyring.circuits.Circuit;

/** The larger CKKS programs, at insecure degrees. .ci/bootstrap runs them at full size. */
class CkksProgramsTest {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(bytes, true, UTF_8);
  private final Report report = new Report(out);

  @Test
  void clientAndServerShareOnlyFiles(@TempDir Path home) throws IOException {
    Circuit circuit = InferenceClient.plan(Circuit.Options.DEFAULT.insecureDegree(512));
    Path folder = home.resolve("exchange");
    var client = new InferenceClient(circuit, folder, home.resolve("secret"));
    client.ask(report);
    try (var in = Files.newInputStream(folder.resolve("circuit"))) {
      InferenceServer.serve(Circuit.readInsecure(in), folder, report);
    }
    assertThrows(FileAlreadyExistsException.class, () -> client.ask(report));
    client.read(report);
    assertAgrees("The largest error");
  }

  @Test
  void aMissingOrEmptyFileIsRefused(@TempDir Path folder) throws IOException {
    assertEquals(2, Main.run(new String[] {"serve", folder.toString()}, out, out));
    assertTrue(bytes.toString(UTF_8).contains(folder.resolve("circuit").toString()));
    Files.createFile(folder.resolve("circuit"));
    assertEquals(2, Main.run(new String[] {"serve", folder.toString()}, out, out));
    assertTrue(bytes.toString(UTF_8).contains("truncated"));
  }

  @Test
  void aBootstrapKeepsTheValues() {
    BootstrapDemo.run(BootstrapDemo.parameters().insecureDegree(64).build(), report);
    assertAgrees("From level 0 to 9");
  }

  @Test
  void encryptedTrainingMatchesTheClearModel() {
    LogisticRegression.run(LogisticRegression.parameters().insecureDegree(512).build(), report);
    assertAgrees("Weight 3");
  }

  private void assertAgrees(String lastStep) {
    String text = bytes.toString(UTF_8);
    assertTrue(report.agrees() && text.contains(lastStep), text);
  }
}
