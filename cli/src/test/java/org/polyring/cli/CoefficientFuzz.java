package org.polyring.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.util.Arrays;

class CoefficientFuzz {
  /** Any bytes give coefficients, which read back the same, or our own message. */
  @FuzzTest(maxDuration = "10m")
  void readsOrRefuses(byte[] bytes) {
    BigInteger[] values;
    try {
      values = CoefficientReader.read(
          TextFile.read("fuzzed", new ByteArrayInputStream(bytes)), q -> true);
    } catch (IllegalArgumentException e) {
      assertTrue(
          e.getMessage().matches("fuzzed(, line \\d+, column \\d+:| holds no) [a-z].*"),
          e::toString);
      return;
    }
    assertArrayEquals(
        values, CoefficientReader.read(new TextFile("again", Arrays.toString(values)), q -> true));
  }
}
