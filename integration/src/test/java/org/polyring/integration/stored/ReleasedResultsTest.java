package org.polyring.integration.stored;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.polyring.integration.stored.Circuits.Circuit;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerEvaluator;

/**
 * From the same keys and inputs, each step gives the bits of release b13eed8, and each circuit is at
 * least as precise and uses no more levels.
 */
class ReleasedResultsTest {
  /** A circuit may round in another order, and the error of a few slots then varies by chance. */
  private static final double TOLERANCE_BITS = 1;

  @TestFactory
  Stream<DynamicTest> stepsGiveTheSameBits() {
    StoredScheme.Reals ckks = ckks("ckks");
    var table =
        StepTable.of(ckks.scheme(), evaluator(ckks), ckks.ciphertext("x"), ckks.ciphertext("y"));
    return Stream.of(bits(integers("bgv")), bits(integers("bfv")), bits(ckks.sample, table))
        .flatMap(Function.identity());
  }

  @TestFactory
  Stream<DynamicTest> circuitsAreAsPrecise() {
    return Stream.of(
            noiseBudgets(integers("bgv")),
            noiseBudgets(integers("bfv")),
            errors(ckks("ckks"), Circuits::of),
            errors(ckks("ckks-bootstrap"), Circuits::bootstrap),
            errors(ckks("ckks-bootstrap-few-slots"), Circuits::bootstrap))
        .flatMap(Function.identity());
  }

  private static <C extends IntegerCiphertext> Stream<DynamicTest> bits(
      StoredScheme.Integers<C> stored) {
    return bits(
        stored.sample,
        StepTable.of(
            stored.scheme(), evaluator(stored), stored.ciphertext("x"), stored.ciphertext("y")));
  }

  private static Stream<DynamicTest> bits(Sample sample, StepTable<?> table) {
    Properties recorded = sample.recorded("bits");
    assertEquals(recorded.keySet(), table.rows().keySet());
    return table.rows().entrySet().stream().map(row -> {
      String name = sample.folder() + " " + row.getKey();
      return dynamicTest(
          name,
          () -> assertEquals(
              recorded.getProperty(row.getKey()),
              StepTable.digest(row.getValue().get()),
              name));
    });
  }

  private static <C extends IntegerCiphertext> Stream<DynamicTest> noiseBudgets(
      StoredScheme.Integers<C> stored) {
    return Circuits.of(evaluator(stored)).stream()
        .map(circuit -> dynamicTest(stored.sample.folder() + " " + circuit.name(), () -> {
          C result = circuit.run().apply(stored.ciphertext("x"));
          stored.assertHolds(circuit.expected(), result);
          double bits = stored.scheme().measureNoiseBudget(result, stored.secretKey());
          assertNoWorse(stored.sample, circuit.name(), bits, result);
        }));
  }

  private static Stream<DynamicTest> errors(
      StoredScheme.Reals stored, Function<CkksEvaluator, List<Circuit<CkksCiphertext>>> circuits) {
    return circuits.apply(evaluator(stored)).stream()
        .map(circuit -> dynamicTest(stored.sample.folder() + " " + circuit.name(), () -> {
          CkksCiphertext result = circuit.run().apply(stored.vouchedFor(stored.ciphertext("x")));
          double bits = Circuits.precisionBits(circuit.expected(), stored.decrypt(result));
          assertNoWorse(stored.sample, circuit.name(), bits, result);
        }));
  }

  private static void assertNoWorse(Sample sample, String circuit, double bits, Ciphertext result) {
    Properties recorded = sample.recorded("precision");
    double oldBits = Double.parseDouble(recorded.getProperty(circuit + ".bits"));
    int oldLevel = Integer.parseInt(recorded.getProperty(circuit + ".level"));
    assertTrue(
        bits >= oldBits - TOLERANCE_BITS && result.level() >= oldLevel,
        "%s %s leaves %.2f bits at level %d, and the release left %.2f at level %d"
            .formatted(sample.folder(), circuit, bits, result.level(), oldBits, oldLevel));
  }

  private static StoredScheme.Reals ckks(String folder) {
    return StoredScheme.ckks(new Sample(folder, Sample.Form.BYTES));
  }

  private static StoredScheme.Integers<?> integers(String folder) {
    return StoredScheme.integers(new Sample(folder, Sample.Form.BYTES));
  }

  private static CkksEvaluator evaluator(StoredScheme.Reals stored) {
    return stored.scheme().evaluator(stored.keys("evaluation-keys"));
  }

  private static <C extends IntegerCiphertext> IntegerEvaluator<C> evaluator(
      StoredScheme.Integers<C> stored) {
    return stored.scheme().evaluator(stored.keys("evaluation-keys"));
  }
}
