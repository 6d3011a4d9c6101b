package org.polyring.integration.stored;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Range;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.integer.IntegerParameters;

/** What {@link VersionTwoSamples} wrote keeps its ranges and used slots. Each input is 300, -400, 3. */
class VersionTwoTest {
  private static final Range INPUT_RANGE = new Range(-500, 400);

  private record Folder<C extends Ciphertext, V>(String name, Scheme<C, V> scheme) {
    C ciphertext(String file) throws IOException {
      return scheme.readCiphertext(open(name, file));
    }

    Evaluator<C, V> evaluator() throws IOException {
      return scheme.evaluator(scheme.readEvaluationKeys(open(name, "evaluation-keys")));
    }

    void assertStartsWith(C ciphertext, double... expected) throws IOException {
      V slots = scheme.decrypt(ciphertext, scheme.readSecretKey(open(name, "secret-key")));
      double[] values = slots instanceof long[] integers
          ? Arrays.stream(integers).asDoubleStream().toArray()
          : (double[]) slots;
      assertArrayEquals(expected, Arrays.copyOf(values, expected.length), 1e-3);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static InputStream open(String folder, String file) throws IOException {
    return new ByteArrayInputStream(
        Files.readAllBytes(VersionTwoSamples.ROOT.resolve(folder).resolve(file + ".bin")));
  }

  static Stream<Folder<?, ?>> integers() throws IOException {
    return Stream.of(
        new Folder<>("bgv", Bgv.of(BgvParameters.readInsecure(open("bgv", "parameters")))),
        new Folder<>("bfv", Bfv.of(BfvParameters.readInsecure(open("bfv", "parameters")))));
  }

  static Stream<Folder<?, ?>> reals() throws IOException {
    return Stream.of(
        new Folder<>("ckks", Ckks.of(CkksParameters.readInsecure(open("ckks", "parameters")))));
  }

  @ParameterizedTest
  @MethodSource({"integers", "reals"})
  void rangesAreKept(Folder<?, ?> folder) throws IOException {
    assertEquals(INPUT_RANGE, folder.scheme().parameters().inputRange());
    assertEquals(INPUT_RANGE, folder.ciphertext("short").range());
    assertEquals(new Range(0, 250_000), folder.ciphertext("square").range());
    assertEquals(new Range(-400, 300), folder.ciphertext("assumed").range());
  }

  @ParameterizedTest
  @MethodSource({"integers", "reals"})
  <C extends Ciphertext, V> void eachCiphertextIsAnOperand(Folder<C, V> folder) throws IOException {
    Evaluator<C, V> on = folder.evaluator();
    C x = folder.ciphertext("short");
    folder.assertStartsWith(on.multiply(x, folder.ciphertext("assumed")), 90_000, 160_000, 9, 0);
    folder.assertStartsWith(on.sumSlots(folder.ciphertext("square")), 250_009);
    folder.assertStartsWith(on.add(x, on.rotate(folder.ciphertext("rotated"), -1)), 600, -800, 6);
    folder.assertStartsWith(on.multiply(x, folder.ciphertext("total")), -29_100, 38_800, -291, 0);
  }

  @ParameterizedTest
  @MethodSource({"integers", "reals"})
  <C extends Ciphertext, V> void unusedSlotsStayOut(Folder<C, V> folder) throws IOException {
    Evaluator<C, V> on = folder.evaluator();
    for (String file : List.of("short", "rotated", "square", "stray")) {
      assertEquals(3, folder.ciphertext(file).length(), file);
    }
    assertEquals(3, on.rotate(folder.ciphertext("rotated"), -1).length());
    assertEquals(
        3, on.multiply(folder.ciphertext("short"), folder.ciphertext("total")).length());
    folder.assertStartsWith(on.sumSlots(folder.ciphertext("stray")), 4 * -97);
  }

  @ParameterizedTest
  @MethodSource("integers")
  <C extends Ciphertext, V> void integersStayExact(Folder<C, V> folder) throws IOException {
    assertFalse(((IntegerParameters) folder.scheme().parameters()).isModular());
    Evaluator<C, V> on = folder.evaluator();
    C huge = on.assume(folder.ciphertext("short"), -1e6, 1e6);
    String refusal =
        assertThrows(NoiseException.class, () -> on.multiply(huge, huge)).getMessage();
    assertTrue(refusal.contains("the values could reach"), refusal);
  }

  @Test
  void ckksKeepsItsGuardPrime() throws IOException {
    assertTrue(CkksParameters.readInsecure(open("ckks", "parameters")).hasGuardPrime());
  }
}
