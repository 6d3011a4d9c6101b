package org.polyring.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;

/** What one run of the command did. */
record Outcome(int status, String out, String err) {
  static Outcome of(String... args) {
    return withInput("", args);
  }

  static Outcome withInput(String input, String... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    var in = new ByteArrayInputStream(input.getBytes(UTF_8));
    int status = Polyring.run(args, in, new PrintWriter(out), new PrintWriter(err));
    return new Outcome(status, out.toString(), err.toString());
  }

  /** The output of a run that must have succeeded in silence. */
  String success() {
    assertEquals("", err);
    assertEquals(0, status);
    return out.strip();
  }

  void assertFails(int expectedStatus, String expectedWords) {
    assertEquals(expectedStatus, status, err);
    assertEquals("", out);
    assertTrue(err.startsWith("polyring: ") && err.contains(expectedWords), err);
    assertTrue(err.lines().noneMatch(line -> line.contains("Exception")), err);
  }
}
