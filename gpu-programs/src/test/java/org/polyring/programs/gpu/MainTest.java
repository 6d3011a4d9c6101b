package org.polyring.programs.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The command's refusals. {@code .ci/gpu} runs its commands. */
class MainTest {
  @Test
  void anUnknownCommandGetsTheUsage() {
    assertTrue(run(2, "chekc").startsWith("Usage:"));
  }

  @Test
  void aMissingDeviceGetsOneLine() {
    String message = run(1, "check", "abacus");
    assertTrue(message.startsWith("gpu: ") && message.lines().count() == 1, message);
  }

  private static String run(int status, String... args) {
    var text = new ByteArrayOutputStream();
    assertEquals(status, Main.run(List.of(args), System.out, new PrintStream(text, true, UTF_8)));
    return text.toString(UTF_8);
  }
}
