package org.polyring.circuits;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.circuits.CircuitTest.TOY;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Serialization;

/**
 * The samples never change. Their circuit takes three values in [-2, 2], and gives ReLU of the matrix {{1, 2,
 * 0}, {0, -1, 1}} times them, their maximum, and their sum after exp, each within 0.01 and through bootstraps.
 */
class StoredCircuitTest {
  private static final double[] INPUT = {1, 0.5, -2};

  private static InputStream sample(String name) {
    return requireNonNull(StoredCircuitTest.class.getResourceAsStream("/format-1/" + name));
  }

  private static void assertResults(List<double[]> results) {
    assertArrayEquals(new double[] {2, 0}, results.get(0), 0.01);
    assertArrayEquals(new double[] {1}, results.get(1), 0.01);
    assertEquals(Arrays.stream(INPUT).map(Math::exp).sum(), results.get(2)[0], 0.01);
  }

  @Test
  void aStoredCircuitEvaluatesStoredInputsAndDecryptsStoredResults() throws IOException {
    try (InputStream in = sample("circuit.bin")) {
      Circuit circuit = Circuit.readInsecure(in);
      SecretKey secret = circuit.scheme().readSecretKey(in);
      var server = circuit.evaluator(secret.evaluationKeys(circuit.keyRequest()));
      assertResults(circuit.decrypt(secret, server.evaluate(circuit.files().readInputs(in))));
      assertResults(circuit.decrypt(secret, circuit.files().readResults(in)));
      assertEquals(-1, in.read());
    }
  }

  @Test
  void aSerializedCircuitRunsIfInsecureOnesAreAllowed() throws Exception {
    try (var in = new ObjectInputStream(sample("circuit.ser"))) {
      assertResults(((Circuit) Serialization.allowingInsecure(in::readObject)).run(INPUT));
    }
    try (var in = new ObjectInputStream(sample("circuit.ser"));
        InputStream bytes = sample("circuit.bin")) {
      assertThrows(InvalidObjectException.class, in::readObject);
      assertThrows(IllegalArgumentException.class, () -> Circuit.read(bytes));
    }
  }

  @Test
  void aCopyHasTheSamePlanAndChecks() throws IOException {
    Circuit circuit = Circuit.of(c -> c.output(c.input(3, 0, 9).greaterThan(4.5, 0.5), 0.1));
    Circuit copy = Circuit.read(new ByteArrayInputStream(bytes(circuit)));
    assertEquals(circuit.explain(), copy.explain());
    assertArrayEquals(bytes(circuit), bytes(copy));
    assertThrows(IllegalArgumentException.class, () -> copy.dryRun(new double[] {0, 4.4, 9}));
  }

  @Test
  void damagedBytesAreRefused() throws IOException {
    byte[] bytes = bytes(Circuit.of(
        TOY,
        c -> c.output(
            c.input(2, 0, 1).times(new double[][] {{1, 2}}).assume(1, 2).sqrt(), 0.01)));
    for (int i = 0; i < bytes.length; i += 3) {
      byte[] flipped = bytes.clone(), cut = Arrays.copyOf(bytes, i);
      flipped[i] ^= (byte) (1 << (i % 8));
      for (byte[] damaged : List.of(flipped, cut)) {
        assertThrows(
            IllegalArgumentException.class,
            () -> Circuit.readInsecure(new ByteArrayInputStream(damaged)),
            "byte " + i);
      }
    }
  }

  @Test
  void aFileNamesItsCircuitAndItsRole() throws IOException {
    Circuit twice = scaled(2), thrice = scaled(3);
    assertEquals(twice.scheme().parameters(), thrice.scheme().parameters());
    var file = new ByteArrayOutputStream();
    twice.files().writeInputs(twice.encrypt(twice.newSecretKey(), INPUT), file);
    assertEquals(
        1,
        scaled(2)
            .files()
            .readInputs(new ByteArrayInputStream(file.toByteArray()))
            .size());
    Exception foreign = assertThrows(
        IllegalArgumentException.class,
        () -> thrice.files().readInputs(new ByteArrayInputStream(file.toByteArray())));
    assertTrue(foreign.toString().contains("another circuit"), foreign::toString);
    Exception role = assertThrows(
        IllegalArgumentException.class,
        () -> twice.files().readResults(new ByteArrayInputStream(file.toByteArray())));
    assertTrue(role.toString().contains("but hold a circuit's inputs"), role::toString);
  }

  private static Circuit scaled(double factor) {
    return Circuit.of(TOY, c -> c.output(c.input(3, -2, 2).multiply(factor), 0.1));
  }

  private static byte[] bytes(Circuit circuit) throws IOException {
    var out = new ByteArrayOutputStream();
    circuit.writeTo(out);
    return out.toByteArray();
  }
}
