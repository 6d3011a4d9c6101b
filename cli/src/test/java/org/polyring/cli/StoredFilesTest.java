package org.polyring.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files of ciphertexts in format 1 keep opening. The samples never change. */
class StoredFilesTest {
  private static final String SAMPLES = "src/test/resources/ciphertext-file-1/";
  private static final String CKKS = "src/test/resources/release-ckks/";

  @TempDir
  private Path folder;

  private static Outcome command(String name, String... options) {
    var words = new ArrayList<>(
        List.of(name, SAMPLES + "program.mlir", "--insecure", "--define", "f=1 + x**8"));
    words.addAll(List.of(options));
    return Outcome.of(words.toArray(String[]::new));
  }

  private static Outcome decrypt(String file) {
    return command("decrypt", "--secret-key", SAMPLES + "secret.key", "--in", file);
  }

  @Test
  void storedResultsAreDecrypted() {
    assertEquals("[240]", decrypt(SAMPLES + "out.ct").success());
  }

  @Test
  void ckksFilesWithoutRangesAreEvaluatedAndDecrypted() {
    String program = CKKS + "program.mlir";
    String results = folder.resolve("out.ct").toString();
    Outcome.of(
            "evaluate",
            program,
            "--insecure",
            "--evaluation-keys",
            CKKS + "evaluation.keys",
            "--in",
            CKKS + "in.ct",
            "--out",
            results)
        .success();
    for (String file : List.of(CKKS + "out.ct", results)) {
      String slots = Outcome.of(
              "decrypt", program, "--insecure", "--secret-key", CKKS + "secret.key", "--in", file)
          .success();
      assertEquals(0.25, Double.parseDouble(slots.substring(2, slots.indexOf(','))), 1e-6);
    }
  }

  @Test
  void storedInputsAreEvaluatedAndNotDecrypted() {
    String inputs = SAMPLES + "in.ct";
    String keys = SAMPLES + "evaluation.keys";
    String results = folder.resolve("out.ct").toString();
    command("evaluate", "--evaluation-keys", keys, "--in", inputs, "--out", results)
        .success();
    assertEquals("[240]", decrypt(results).success());
    decrypt(inputs).assertFails(1, "inputs, not its results");
  }
}
