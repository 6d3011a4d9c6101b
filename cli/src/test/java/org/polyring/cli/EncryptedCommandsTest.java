package org.polyring.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands on a function on ciphertexts, as a whole and with the roles apart. */
class EncryptedCommandsTest {
  private static final String DOT = "../examples/programs/dot_product.mlir";
  private static final String ARGUMENTS = "[[1,2,3,4,5,6,7,8],[2,3,4,5,6,7,8,9]]";

  @TempDir
  private Path folder;

  /** Runs a command on the dot product. A word with a dot is a file in the folder. */
  private Outcome command(String line) {
    var words = new ArrayList<String>();
    for (String word : line.split(" ", -1)) {
      words.add(word.contains(".") ? folder.resolve(word).toString() : word);
    }
    words.add(1, DOT);
    return Outcome.of(words.toArray(String[]::new));
  }

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void runDoesEverythingAndProfilesOnRequest() {
    assertEquals("[240]", command("run --args " + ARGUMENTS).success());
    Outcome profiled = command("run --profile --args " + ARGUMENTS);
    assertEquals("[240]", profiled.out().strip());
    assertTrue(profiled.err().matches("(?s).*bits left.*bgv.rotate_cols +3 .*"), profiled.err());
    command("run --args [[1,2,3,4,5,6,7,8],[2]]")
        .assertFails(1, "argument 1: expected a list of 8");
    assertTrue(command("lower").success().contains("keys: "));
  }

  @Test
  void theThreadsCanBeLimited() {
    assertEquals("[240]", command("run --threads 1 --args " + ARGUMENTS).success());
    command("run --threads 0").assertFails(2, "must be 1 or more");
  }

  @Test
  void theGpuNeedsItsModule() {
    command("run --gpu --args " + ARGUMENTS).assertFails(1, "needs the module polyring-gpu");
    Outcome.of("run", "--gpu", "../examples/programs/product.mlir")
        .assertFails(2, "--gpu is for functions on ciphertexts");
  }

  @Test
  void valuesThatWouldWrapAreRefusedAndNotEncrypted() throws IOException {
    String wraps = " --args [[200,0,0,0,0,0,0,0],[200,0,0,0,0,0,0,0]]";
    command("keygen --secret-key s.key --public-key p.key --evaluation-keys e.key")
        .success();
    for (String start : List.of("run", "encrypt --public-key p.key --out x.ct")) {
      Outcome refused = command(start + wraps);
      assertEquals(1, refused.status());
      assertTrue(
          refused.err().matches("(?s).*would wrap.*plaintext-modulus=786433.*"), refused.err());
    }
    assertEquals(List.of("e.key", "p.key", "s.key"), files());
  }

  @Test
  void anInsecureRingNeedsTheFlag() throws IOException {
    String weak = Files.readString(Path.of(DOT)).replace("logN = 13", "logN = 10");
    Outcome refused = Outcome.withInput(weak, "run", "-", "--args", ARGUMENTS);
    assertEquals(1, refused.status());
    assertTrue(refused.err().matches("(?s)<stdin>:\\d+:1: error: .*--insecure.*"), refused.err());
    assertEquals(
        "[240]",
        Outcome.withInput(weak, "run", "-", "--insecure", "--args", ARGUMENTS).success());
  }

  @Test
  void theRolesExchangeFiles() throws IOException {
    command("keygen --secret-key s.key --public-key p.key --evaluation-keys e.key")
        .success();
    command("encrypt --public-key p.key --out x.ct --args " + ARGUMENTS).success();
    command("evaluate --evaluation-keys e.key --in x.ct --out y.ct").success();
    assertEquals("[240]", command("decrypt --secret-key s.key --in y.ct").success());
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      assertEquals(
          "rw-------",
          PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("s.key"))));
    }

    command("decrypt --secret-key p.key --in y.ct").assertFails(1, "p.key: ");
    command("decrypt --secret-key s.key --in x.ct")
        .assertFails(1, "x.ct: the file holds the program's inputs");
    command("evaluate --evaluation-keys e.key --in y.ct --out z.ct")
        .assertFails(1, "y.ct: the file holds the program's results");
    command("evaluate --evaluation-keys s.key --in x.ct --out z.ct").assertFails(1, "s.key: ");
    command("keygen --secret-key t.key --evaluation-keys f.key").success();
    assertEquals(1, command("decrypt --secret-key t.key --in y.ct").status());
    assertEquals(
        1, command("evaluate --evaluation-keys f.key --in x.ct --out z.ct").status());
    assertEquals(List.of("e.key", "f.key", "p.key", "s.key", "t.key", "x.ct", "y.ct"), files());
  }

  @Test
  void aFileServesOnlyItsOwnProgram() throws IOException {
    command("keygen --secret-key s.key --evaluation-keys e.key").success();
    command("encrypt --secret-key s.key --out x.ct --args " + ARGUMENTS).success();
    command("evaluate --evaluation-keys e.key --in x.ct --out y.ct").success();
    String[] decrypt = {
      "decrypt", "-", "--secret-key=" + folder.resolve("s.key"), "--in=" + folder.resolve("y.ct")
    };
    String text = Files.readString(Path.of(DOT));
    assertEquals(
        "[240]",
        Outcome.withInput("\uFEFF" + text.replace("\n", "\r\n"), decrypt).success());
    Outcome.withInput(text.replace("bgv.add", "bgv.sub"), decrypt)
        .assertFails(1, "y.ct: the file was made for another program");
    Files.write(folder.resolve("y.ct"), new byte[1], StandardOpenOption.APPEND);
    Outcome.withInput(text, decrypt).assertFails(1, "y.ct: it holds more");
  }

  @Test
  void aSourceThatNobodyCompiledNeedsTheFlag() {
    String source = "func.func @f(%x: i16 {secret.secret}) -> i16 { return %x : i16 }";
    Outcome refused = Outcome.withInput(source, "run", "-", "--args", "[7]");
    assertEquals(1, refused.status());
    assertEquals("", refused.out());
    assertTrue(refused.err().matches("(?s)<stdin>:1:1: .*heir-opt.*--cleartext.*"), refused.err());
    assertEquals(
        "[7]",
        Outcome.withInput(source, "run", "-", "--cleartext", "--args", "[7]").success());
    assertTrue(Outcome.withInput(source, "lower", "-").success().contains("secret"));
    command("run --cleartext --args " + ARGUMENTS).assertFails(2, "has no ciphertexts");
  }

  @Test
  void aSecretKeyIsNeverOverwrittenSilently() throws IOException {
    command("keygen --secret-key s.key --evaluation-keys e.key").success();
    byte[] key = Files.readAllBytes(folder.resolve("s.key"));
    command("keygen --secret-key s.key --evaluation-keys f.key").assertFails(1, "--force");
    command("keygen --secret-key t.key --evaluation-keys s.key").assertFails(1, "--force");
    command("keygen --secret-key t.key --evaluation-keys t.key").assertFails(1, "named twice");
    command("keygen --force --secret-key s.key --evaluation-keys none/e.key")
        .assertFails(1, "folder does not exist");
    command("encrypt --force --secret-key s.key --out s.key").assertFails(1, "named twice");
    assertArrayEquals(key, Files.readAllBytes(folder.resolve("s.key")));
    command("keygen --force --secret-key s.key --evaluation-keys e.key").success();
    assertFalse(Arrays.equals(key, Files.readAllBytes(folder.resolve("s.key"))));
    assertEquals(List.of("e.key", "s.key"), files());
  }

  @Test
  void noOutputTakesThePlaceOfAnotherFileOfTheCommand() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), folder);
    command("keygen --force --secret-key s.key --evaluation-keys link/s.key")
        .assertFails(1, "named twice");
    String values = Files.writeString(folder.resolve("a.json"), ARGUMENTS).toString();
    Outcome.of("encrypt", DOT, "--force", "--public-key=p", "--args=@" + values, "--out=" + values)
        .assertFails(1, "named twice");
    assertEquals(List.of("a.json", "link"), files());
  }

  @Test
  void aFailedWriteLeavesNoFile() throws IOException {
    try (var outputs = new Outputs()) {
      outputs.writePrivate(folder.resolve("s.key"), out -> out.write(1));
      var e = assertThrows(
          IllegalArgumentException.class,
          () -> outputs.write(folder.resolve("e.key"), out -> {
            out.write(1);
            throw new IOException("No space left on device");
          }));
      assertTrue(e.getMessage().endsWith("e.key (No space left on device)"), e.getMessage());
    }
    assertEquals(List.of(), files());
  }

  @Test
  void progressIsShownOnOneLineAndErased() {
    var shown = new StringWriter();
    try (var progress = new Progress(new PrintWriter(shown), Duration.ZERO)) {
      progress.keysMade(0.5);
      progress.stepDone("bgv.mul", 7, Duration.ZERO, 20);
    }
    assertEquals(
        "\rmaking keys: 50%\rstep 1: bgv.mul on line 7\r" + " ".repeat(25) + "\r",
        shown.toString());
  }
}
