package org.polyring.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(bytes, true, UTF_8);

  @ParameterizedTest
  @ValueSource(strings = {"bfv", "ckks", "pir", "federated", "tfhe"})
  void aPrototypeDecryptsToThePlainResult(String name) {
    int status = Main.run(new String[] {name}, out, out);
    String text = bytes.toString(UTF_8);
    assertEquals(0, status, text);
    assertTrue(text.contains(", decrypted ") && text.contains("teaching code"), text);
  }

  @Test
  void anUnknownNameIsAUsageError() {
    assertEquals(2, Main.run(new String[] {"rsa"}, out, out));
    assertEquals(2, Main.run(new String[] {}, out, out));
    assertTrue(bytes.toString(UTF_8).startsWith("usage:"));
  }

  @Test
  void oneWrongResultFailsTheReport() {
    Report exact = new Report(out);
    exact.compare("first", 1L, 2L);
    exact.compare("second", 3L, 3L);
    assertFalse(exact.agrees());

    Report approximate = new Report(out);
    approximate.compare("near", 1, 1.05, 0.1);
    assertTrue(approximate.agrees());
    approximate.compare("not a number", 1, Double.NaN, 0.1);
    assertFalse(approximate.agrees());
  }
}
