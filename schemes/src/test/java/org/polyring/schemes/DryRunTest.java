package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.schemes.Fixtures.assertExhausted;
import static org.polyring.schemes.Fixtures.assertRefused;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerEvaluator;
import org.polyring.schemes.integer.IntegerMatrix;
import org.polyring.schemes.integer.IntegerScheme;

/** A dry run against the real one, of the same program. */
class DryRunTest {
  private final Random random = new Random(21);

  @Test
  void tellsTheDepthTheKeysAndEachStep() {
    Ckks ckks = Fixtures.ckks(16, 6);
    List<String> steps = new ArrayList<>();
    var dry = ckks.dryRun(step -> steps.add(step + ": " + Math.round(100 * step.values()[0])));
    CkksEvaluator on = ckks.evaluator(dry);
    CkksCiphertext x = dry.encrypt(new double[] {0.5, -1});
    CkksCiphertext y = on.toLevel(on.add(on.rotate(on.multiply(x, x), 1), x), 0);
    assertArrayEquals(new double[] {1.5, -1, 0, 0, 0, 0, 0, 0.25}, dry.decrypt(y), 1e-14);
    assertEquals(1, dry.depth());
    assertEquals(
        "multiplication().atLevel(6) and rotations(1).atLevel(5)",
        dry.keyRequest().toString());
    assertEquals(
        List.of(
            "encrypt at level 6: 50",
            "multiply at level 5: 25",
            "rotate at level 5: 100",
            "add at level 5: 150",
            "toLevel at level 0: 150"),
        steps);
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 8})
  void ckksCircuitsNeedJustTheKeysThatItNames(int slots) {
    Ckks ckks = Ckks.of(CkksParameters.builder()
        .insecureDegree(64)
        .slots(slots)
        .depth(5)
        .inputRange(-1, 1)
        .bootstrapping()
        .build());
    double[][] rows = Stream.generate(() -> random.doubles(5, -0.1, 0.1).toArray())
        .limit(7)
        .toArray(double[][]::new);
    CkksMatrix matrix = CkksMatrix.of(ckks.parameters(), rows);
    Chebyshev sine = Chebyshev.approximate(Math::sin, -1, 1, 7);
    BiFunction<CkksEvaluator, CkksCiphertext, CkksCiphertext> program = (on, x) -> {
      CkksCiphertext y = on.evaluate(sine, on.multiply(matrix, on.conjugate(x)));
      y = on.bootstrap(on.multiply(on.rotate(y, new int[] {3, 0}).get(0), 0.3));
      CkksCiphertext turned = on.steps().automorphism(y, -25, on.steps().newCiphertext());
      return on.sumSlots(on.subtract(on.multiply(y, turned), rows[0]), 4);
    };
    double[] values = random.doubles(slots, -1, 1).toArray();

    var dry = ckks.dryRun();
    CkksCiphertext expected = program.apply(ckks.evaluator(dry), dry.encrypt(values));
    assertEquals(5, dry.depth());
    SecretKey secret = ckks.newSecretKey();
    CkksEvaluator on = ckks.evaluator(secret.evaluationKeys(dry.keyRequest()));
    CkksCiphertext real = program.apply(on, ckks.encrypt(values, secret.publicKey()));
    assertSameShape(expected, real);
    assertArrayEquals(dry.decrypt(expected), ckks.decrypt(real, secret), 1e-7);
  }

  @Test
  void aMonomialTurnsEachSlotByItsRoot() {
    Ckks ckks = Fixtures.ckks(16, 1);
    SecretKey secret = ckks.newSecretKey();
    double[] values = random.doubles(8, -1, 1).toArray();
    var dry = ckks.dryRun();
    CkksCiphertext x = dry.encrypt(values), y = ckks.encrypt(values, secret);
    ckks.evaluator(dry).steps().multiplyByMonomial(x, -3, x);
    ckks.evaluator().steps().multiplyByMonomial(y, -3, y);
    assertArrayEquals(dry.decrypt(x), ckks.decrypt(y, secret), 1e-8);
  }

  @ParameterizedTest
  @MethodSource("org.polyring.schemes.Fixtures#integerSchemes")
  <C extends IntegerCiphertext> void integerCircuitsGiveTheSameValues(IntegerScheme<C> scheme) {
    IntegerMatrix matrix =
        IntegerMatrix.of(scheme.parameters(), new long[][] {{1, 2, 3}, {-4, 5, 6}});
    BiFunction<IntegerEvaluator<C>, C, C> program = (on, x) -> {
      C y = on.evaluate(new long[] {7, 0, -1, 2}, on.multiply(matrix, on.add(x, 3)));
      return on.sumSlots(on.subtract(on.rotate(y, -1), on.multiply(x, 5)));
    };
    long[] values = random.longs(256, 0, 100).toArray();

    var dry = scheme.dryRun();
    C expected = program.apply(scheme.evaluator(dry), dry.encrypt(values));
    assertEquals(3, dry.depth());
    SecretKey secret = scheme.newSecretKey();
    IntegerEvaluator<C> on = scheme.evaluator(secret.evaluationKeys(dry.keyRequest()));
    C real = program.apply(on, scheme.encrypt(values, secret.publicKey()));
    assertSameShape(expected, real);
    assertArrayEquals(dry.decrypt(expected), scheme.decrypt(real, secret));
  }

  @Test
  void refusesWhatTheRealRunWouldAndDoesNotMixWithIt() {
    Ckks ckks = Fixtures.ckks(16, 1);
    SecretKey secret = ckks.newSecretKey();
    var dry = ckks.dryRun();
    CkksEvaluator on = ckks.evaluator(dry);
    CkksCiphertext x = dry.encrypt(new double[] {1});
    assertExhausted("raise the depth", () -> on.multiply(on.multiply(x, x), x));
    assertRefused("dry run", () -> on.negate(ckks.encrypt(new double[1], secret)));
    assertRefused("dry run", () -> ckks.evaluator().negate(x));
    assertRefused("dry run", () -> ckks.decrypt(x, secret));
    assertRefused("dry run", () -> Fixtures.bytes(x::writeTo));
    assertRefused("other parameters", () -> Fixtures.ckks(16, 2).evaluator(dry));
  }

  private static void assertSameShape(Ciphertext expected, Ciphertext actual) {
    assertEquals(
        List.of(expected.level(), expected.scale(), expected.noise()),
        List.of(actual.level(), actual.scale(), actual.noise()));
  }
}
