package org.polyring.schemes.ckks;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.polyring.schemes.EngineUnderTest.ENGINE;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertRefused;
import static org.polyring.schemes.Fixtures.assertTooLarge;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.Parameters;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.SecretKey;

class BootstrapTest {
  private record Setup(Ckks ckks, SecretKey secret, CkksEvaluator on) {
    static Setup of(CkksParameters.Builder builder) {
      double range = builder.build().bootstrapParameters().range();
      Ckks ckks = Ckks.of(builder.inputRange(-range, range).build());
      SecretKey secret = ckks.newSecretKey();
      return new Setup(
          ckks, secret, ckks.evaluator(secret.evaluationKeys(KeyRequest.bootstrapping()), ENGINE));
    }

    CkksCiphertext encrypt(double[][] values) {
      int level = ckks.parameters().lowestLevel();
      return ckks.encrypt(
          ckks.encode(values[0], values[1]), level, ckks.parameters().scale(level), secret);
    }

    double precisionBits(double[][] expected, CkksCiphertext x) {
      return Errors.precisionBits(expected, ckks.decryptComplex(x, secret));
    }
  }

  private static final Setup SMALL = Setup.of(insecure(64).bootstrapping());

  private final Random random = new Random(14);

  private static CkksParameters.Builder insecure(int degree) {
    return CkksParameters.builder().insecureDegree(degree).depth(2);
  }

  private double[][] values(int slots, double range) {
    return new double[][] {
      random.doubles(slots, -range, range).toArray(),
      random.doubles(slots, -range, range).toArray()
    };
  }

  @ParameterizedTest
  @CsvSource({
    "1024, 512, 40, 1", "256, 64, 40, 1", "256, 16, 40, 1", "64, 2, 40, 1", "64, 1, 40, 1",
    "256, 128, 30, 1", "256, 128, 50, 1", "128, 64, 55, 1", "256, 128, 40, 100", "256, 32, 40, 0.01"
  })
  void keepsThePromisedPrecisionEvenAtTheEdgeOfTheRange(
      int degree, int slots, int scaleBits, double range) {
    Setup setup = Setup.of(insecure(degree).slots(slots).scaleBits(scaleBits).bootstrapping(range));
    CkksParameters parameters = setup.ckks.parameters();
    double promised = parameters.bootstrapParameters().precisionBits();
    double[][] constant = new double[2][slots];
    Arrays.fill(constant[0], range);
    Arrays.fill(constant[1], -range);
    for (double[][] values : List.of(values(slots, range), constant)) {
      CkksCiphertext fresh = setup.on.bootstrap(setup.encrypt(values));
      assertEquals(parameters.freshLevel(), fresh.level());
      assertEquals(parameters.scale(fresh.level()), fresh.scale());
      assertEquals(promised, fresh.precisionBits(), 0.5);
      // A few slots are too small a sample to hold to their deviation.
      double measured = setup.precisionBits(values, fresh);
      assertBetween(promised - (slots < 64 ? 2.5 : 1), promised + (slots < 64 ? 20 : 4), measured);
    }
  }

  /** The scales give odd and even multipliers, and at 40 bits one that leaves no room for the conjugate. */
  @ParameterizedTest
  @CsvSource({
    "26, 1, true",
    "30, 1, true",
    "32, 1, true",
    "36, 1, true",
    "30, 16, true",
    "40, 1, false"
  })
  void realValuesKeepThePromisedPrecisionWithOneReduction(
      int scaleBits, double range, boolean oneReduction) {
    Setup setup = Setup.of(insecure(256).scaleBits(scaleBits).bootstrapping(range));
    CkksParameters parameters = setup.ckks.parameters();
    double promised = parameters.bootstrapParameters().precisionBits();
    double[] constant = new double[128];
    Arrays.fill(constant, -range);
    for (double[] values : List.of(values(128, range)[0], constant)) {
      CkksCiphertext x = setup.ckks.encrypt(values, setup.secret);
      CkksCiphertext fresh = setup.on.bootstrap(x);
      assertEquals(parameters.freshLevel(), fresh.level());
      assertEquals(parameters.scale(fresh.level()), fresh.scale());
      assertEquals(promised, fresh.precisionBits(), 0.5);
      double measured = setup.precisionBits(new double[][] {values, new double[128]}, fresh);
      assertBetween(promised - 1, promised + 4, measured);
      assertEquals(
          oneReduction, !fresh.polynomials().equals(inStages(setup.on, x).polynomials()));
    }
  }

  private static CkksCiphertext inStages(CkksEvaluator on, CkksCiphertext x) {
    CkksBootstrapper stages = on.bootstrapper();
    return stages.slotsToCoeffs(
        stages.coeffsToSlots(stages.modRaise(x)).stream().map(stages::evalMod).toList());
  }

  /** Each input is zero with an error that a factor has enlarged, and that more factors take past 1/16. */
  @ParameterizedTest
  @CsvSource({"1", "100", "10000"})
  void anErrorStaysInSightThroughABootstrapAndStorage(int factor) throws IOException {
    Setup setup = Setup.of(insecure(256).scaleBits(30).bootstrapping());
    CkksSteps steps = setup.on.steps();
    CkksCiphertext x = setup.ckks.encrypt(new double[128], setup.secret.publicKey());
    x = setup.on.bootstrap(setup.on.assume(steps.multiply(x, factor, 1, x), -1, 1));
    var bytes = new ByteArrayOutputStream();
    x.writeTo(bytes);
    x = setup.ckks.readCiphertext(new ByteArrayInputStream(bytes.toByteArray()));
    for (int doublings = 0; ; doublings++) {
      x = setup.on.assume(setup.on.add(x, x), -1, 1);
      try {
        double[] errors = setup.ckks.decrypt(x, setup.secret);
        assertBetween(0, 0.1, Math.sqrt(Arrays.stream(errors).map(e -> e * e).sum() / 128));
      } catch (NoiseException drowned) {
        assertBetween(16, 22, doublings + Math.log(Math.max(factor, 3)) / Math.log(2));
        return;
      }
    }
  }

  @Test
  void aCallerWhoVouchesGetsOneReductionWhateverTheEstimate() {
    Setup setup = Setup.of(insecure(64).scaleBits(30).bootstrapping());
    double[] values = values(32, 1)[0];
    CkksCiphertext x = setup.ckks.encrypt(values, setup.secret.publicKey());
    for (int i = 0; i < 8; i++) { // The estimate triples, and the error stays.
      x = setup.on.assume(setup.on.subtract(setup.on.add(x, x), x), -1, 1);
    }
    CkksCiphertext careful = setup.on.bootstrap(x);
    assertEquals(inStages(setup.on, x).polynomials(), careful.polynomials());
    CkksBootstrapper bootstrapper = setup.on.bootstrapper();
    CkksCiphertext quick = bootstrapper.bootstrapReal(x, x);
    assertNotEquals(careful.polynomials(), quick.polynomials());
    assertArrayEquals(values, setup.ckks.decrypt(quick, setup.secret), 1e-5);
    CkksCiphertext complex = setup.encrypt(values(32, 1));
    assertRefused("may be complex", () -> bootstrapper.bootstrapReal(complex, complex));
  }

  /** The levels above the third are the program's too, and the bootstrap adds only what they lack. */
  @ParameterizedTest
  @CsvSource({
    "256, 128, 55, 45, 16", "256, 16, 55, 45, 22", "128, 64, 60, 55, 16", "64, 2, 60, 55, 22",
    "128, 64, 40, 30, 16", "64, 1, 60, 40, 5", "128, 32, 60, 50, 40", "128, 64, 60, 36, 0"
  })
  void sharesThePrimesAboveItsLevel(
      int degree, int slots, int firstBits, int scaleBits, int shared) {
    long[] primes = LongStream.concat(
            LongStream.of(NttPrimes.find(degree, firstBits, 1)),
            LongStream.of(NttPrimes.find(degree, scaleBits, 3 + shared)))
        .toArray();
    Setup setup = Setup.of(CkksParameters.builder()
        .insecureDegree(degree)
        .slots(slots)
        .primes(primes)
        .bootstrapLevel(3));
    CkksParameters parameters = setup.ckks.parameters();
    assertArrayEquals(primes, Arrays.copyOf(parameters.primes(), primes.length));
    assertEquals(3 + shared, parameters.freshLevel());
    assertTrue(shared < 40 || parameters.primes().length == primes.length);
    assertEquals(parameters, parameters.withExecutor(Runnable::run));

    double[][] constant = new double[2][slots];
    Arrays.fill(constant[0], 1);
    Arrays.fill(constant[1], -1);
    for (double[][] values : List.of(values(slots, 1), constant)) {
      CkksCiphertext result = setup.on.bootstrap(setup.encrypt(values));
      assertEquals(3, result.level());
      assertEquals(parameters.scale(3), result.scale());
      assertBetween(
          parameters.bootstrapParameters().precisionBits() - (slots < 64 ? 2.5 : 1),
          50,
          setup.precisionBits(values, result));
    }
  }

  @Test
  void storedKeysOfSharedPrimesStillBootstrap() throws IOException {
    try (InputStream in = requireNonNull(getClass().getResourceAsStream("shared-primes.bin"))) {
      Ckks ckks = Ckks.of(CkksParameters.readInsecure(in));
      SecretKey secret = ckks.readSecretKey(in);
      CkksCiphertext x =
          ckks.evaluator(ckks.readEvaluationKeys(in), ENGINE).bootstrap(ckks.readCiphertext(in));
      assertEquals(1, x.level());
      assertArrayEquals(new double[] {0.5, -0.25}, ckks.decrypt(x, secret), 1e-6);
    }
  }

  @Test
  void computesWithoutEnd() {
    double[] expected = values(32, 1)[0];
    CkksCiphertext x = SMALL.ckks.encrypt(expected, SMALL.secret.publicKey());
    for (int round = 0; round < 6; round++) {
      // From each level in turn.
      for (int i = 0; i < round % 3; i++) {
        x = SMALL.on.assume(SMALL.on.subtract(SMALL.on.multiply(x, x), 1), -1, 0);
        expected = Arrays.stream(expected).map(v -> v * v - 1).toArray();
      }
      x = SMALL.on.bootstrap(x);
    }
    assertArrayEquals(expected, SMALL.ckks.decrypt(x, SMALL.secret), 1e-6);
  }

  @ParameterizedTest
  @CsvSource({"32", "8"})
  void theStagesMakeTheWhole(int slots) {
    Setup setup = Setup.of(insecure(64).slots(slots).bootstrapping());
    CkksBootstrapper stages = setup.on.bootstrapper();
    CkksCiphertext x = setup.encrypt(values(slots, 1));
    CkksCiphertext result = inStages(setup.on, x);
    CkksCiphertext whole = stages.bootstrap(x, x);
    assertEquals(whole.polynomials(), result.polynomials());
    assertEquals(whole.scale(), result.scale());
    assertEquals(whole.precisionBits(), result.precisionBits(), 0.01);
  }

  @Test
  void theStagesShowTheCoefficientsAndTheirOverflow() {
    BootstrapParameters promised = SMALL.ckks.parameters().bootstrapParameters();
    CkksBootstrapper stages = SMALL.on.bootstrapper();
    CkksCiphertext x = SMALL.encrypt(values(32, 1));
    long[] phase = SMALL.secret.phase(x).toCenteredLongs();
    List<CkksCiphertext> halves = stages.coeffsToSlots(stages.modRaise(x));
    double overflows = 0;
    for (int half = 0; half < 2; half++) {
      double[] raised = SMALL.ckks.decrypt(halves.get(half), SMALL.secret);
      double[] reduced = SMALL.ckks.decrypt(stages.evalMod(halves.get(half)), SMALL.secret);
      for (int i = 0; i < 32; i++) {
        double coefficient = (double) phase[32 * half + (Integer.reverse(i) >>> 27)] / x.scale();
        double multiple = (raised[i] - coefficient) / promised.period();
        assertEquals(coefficient, reduced[i], 1e-7);
        assertEquals(Math.rint(multiple), multiple, 1e-9);
        assertTrue(Math.abs(multiple) < promised.overflowBound());
        overflows += multiple * multiple;
      }
    }
    // The variance is a twelfth of the sparse secret's weight.
    assertBetween(0.5, 10, overflows / 64);
  }

  @Test
  void extendsGivenPrimesAndTakesAnUnusualScale() {
    long[] primes = Parameters.modulusChain(64, 60, 45, 45);
    Setup setup =
        Setup.of(CkksParameters.builder().insecureDegree(64).primes(primes).bootstrapping());
    assertArrayEquals(primes, Arrays.copyOf(setup.ckks.parameters().primes(), 3));
    assertEquals(45, setup.ckks.parameters().scaleBits());
    double[] values = values(32, 1)[0];
    for (int level = 0; level < 2; level++) {
      CkksCiphertext x =
          setup.ckks.encrypt(setup.ckks.encode(values), level, 0x1.3p44, setup.secret);
      CkksCiphertext fresh = setup.on.bootstrap(x);
      assertEquals(2, fresh.level());
      assertArrayEquals(values, setup.ckks.decrypt(fresh, setup.secret), 1e-8);
    }
  }

  @Test
  void storedKeysAnExecutorAndOtherThreadsGiveTheSameBits() throws IOException {
    var bytes = new ByteArrayOutputStream();
    SMALL.ckks.parameters().writeTo(bytes);
    SMALL.on.keys().writeTo(bytes);
    var in = new ByteArrayInputStream(bytes.toByteArray());
    Ckks server = Ckks.of(CkksParameters.readInsecure(in).withExecutor(ForkJoinPool.commonPool()));
    CkksEvaluator on = server.evaluator(server.readEvaluationKeys(in), ENGINE);
    CkksCiphertext x = SMALL.encrypt(values(32, 1));
    CkksCiphertext expected = SMALL.on.bootstrap(x);
    IntStream.range(0, 4)
        .parallel()
        .forEach(i -> assertEquals(expected.polynomials(), on.bootstrap(x).polynomials()));
  }

  @Test
  void keyGenerationReportsItsProgressAndItsSize() {
    var progress = new ArrayList<Double>();
    EvaluationKeys keys = SMALL.secret.evaluationKeys(KeyRequest.bootstrapping(), progress::add);
    assertEquals(progress.stream().sorted().distinct().toList(), progress);
    assertTrue(progress.size() > 5 && progress.get(progress.size() - 1) == 1);
    assertEquals(SMALL.ckks.parameters().bootstrapParameters().keyBytes(), keys.bytes());
  }

  @Test
  void theFullSizeSetKeepsToTheTable() {
    CkksParameters parameters =
        CkksParameters.builder().depth(9).scaleBits(40).bootstrapping().build();
    BootstrapParameters promised = parameters.bootstrapParameters();
    assertEquals(65536, parameters.degree());
    assertEquals(32768, parameters.slotCount());
    assertEquals(9, parameters.freshLevel() - parameters.lowestLevel());
    long[] special = parameters.specialPrimes();
    double specialBits = Arrays.stream(special)
        .mapToDouble(q -> Math.log((double) q) / Math.log(2))
        .sum();
    assertTrue(parameters.modulusBits(parameters.topLevel()) + specialBits <= 1747);
    assertTrue(promised.precisionBits() > 24 && promised.failureProbability() <= 0x1p-128);
    assertEquals(1, promised.range());
    assertTrue(parameters.explain().contains(promised.toString()));

    CkksParameters sparse =
        CkksParameters.builder().depth(9).slots(256).bootstrapping().build();
    assertEquals(65536, sparse.degree());
    assertTrue(sparse.topLevel() < parameters.topLevel());
    assertTrue(sparse.bootstrapParameters().keyBytes() < promised.keyBytes());
  }

  /** Stored keys suit one circuit. If this fails, the circuit needs a new version beside the old. */
  @Test
  void versionOneKeepsItsPrimesAndKeys() throws IOException {
    try (InputStream in =
        requireNonNull(getClass().getResourceAsStream("bootstrap-parameters.bin"))) {
      CkksParameters stored = CkksParameters.read(in);
      assertEquals(31, stored.primes().length);
      assertEquals(4_111_466_496L, stored.bootstrapParameters().keyBytes());
    }
    assertEquals("[1, 2, 3, 4, 8, 12, 16]", SMALL.on.keys().rotationSteps().toString());
  }

  @Test
  void aGreatDepthTakesTheNextDegreeRatherThanHugeKeys() {
    assertEquals(
        1 << 16, CkksParameters.builder().depth(12).bootstrapping().build().degree());
    assertEquals(
        1 << 17, CkksParameters.builder().depth(16).bootstrapping().build().degree());
  }

  @Test
  void keysThatCannotFitAreRefusedBeforeAnyIsMade() {
    CkksParameters huge =
        insecure(1 << 16).depth(60).limbsPerDigit(1).bootstrapping().build();
    SecretKey secret = Ckks.of(huge).newSecretKey();
    assertTooLarge(
        () -> secret.evaluationKeys(KeyRequest.bootstrapping(), done -> fail("work has begun")));
  }

  @Test
  void takesAProductThatAwaitsItsRescale() {
    CkksCiphertext x = SMALL.ckks.encrypt(new double[] {0.5}, SMALL.secret);
    SMALL.on.steps().multiply(x, 0.3, 0x1.2p40, x);
    assertEquals(0.15, SMALL.ckks.decrypt(SMALL.on.bootstrap(x), SMALL.secret)[0], 1e-7);
  }

  @Test
  void takesATinyRangeFromAnyLevel() {
    Setup setup = Setup.of(insecure(64).bootstrapping(0x1p-20));
    CkksCiphertext x = setup.ckks.encrypt(new double[] {0x1p-20}, setup.secret);
    assertEquals(0x1p-20, setup.ckks.decrypt(setup.on.bootstrap(x), setup.secret)[0], 0x1p-30);
  }

  @Test
  void refusesWhatItCannotDo() {
    assertRefused(
        "raise scaleBits",
        () -> CkksParameters.builder().scaleBits(23).slots(1).bootstrapping().build());
    assertRefused(
        "published",
        () -> CkksParameters.builder().securityBits(192).bootstrapping().build());
    assertRefused(
        "published",
        () -> CkksParameters.builder().degree(32768).slots(1).bootstrapping().build());
    assertRefused("published", () -> insecure(64).parties(2).bootstrapping().build());
    assertRefused(
        "lower depth", () -> CkksParameters.builder().depth(70).bootstrapping().build());
    assertRefused("degree", () -> insecure(32).bootstrapping().build());
    assertRefused("range", () -> insecure(64).bootstrapping(Double.NaN));
    assertRefused(
        "sparse secret", () -> insecure(64).magnitudeBound(1e12).bootstrapping().build());
    assertRefused("needs a lowest modulus of", () -> insecure(64)
        .primes(Parameters.modulusChain(64, 43, 40, 40))
        .bootstrapping()
        .build());
    assertRefused("special primes", () -> insecure(64)
        .specialPrimes(Parameters.modulusChain(64, 30))
        .bootstrapping()
        .build());

    CkksCiphertext x = SMALL.encrypt(values(32, 1));
    CkksBootstrapper stages = SMALL.on.bootstrapper();
    Ckks plain = Ckks.of(insecure(64).build());
    assertRefused("bootstrapping()", () -> plain.evaluator().bootstrapper());
    assertRefused("KeyRequest.bootstrapping()", () -> SMALL.ckks.evaluator().bootstrap(x));
    assertRefused("what modRaise gives", () -> stages.coeffsToSlots(x));
    assertRefused("ciphertexts is 1", () -> stages.slotsToCoeffs(List.of(x)));
    assertRefused("too large", () -> SMALL.on.bootstrap(SMALL.on.steps().withScale(x, 0x1p45, x)));
    assertRefused(
        "secret",
        () -> SMALL.on.bootstrap(SMALL.ckks.encrypt(new double[0], SMALL.ckks.newSecretKey())));
  }
}
