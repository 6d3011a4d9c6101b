package org.polyring.schemes.ckks;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.EngineUnderTest.ENGINE;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertExhausted;
import static org.polyring.schemes.Fixtures.assertMentions;
import static org.polyring.schemes.Fixtures.assertRefused;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.Parameters;
import org.polyring.schemes.Fixtures;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Range;
import org.polyring.schemes.SecretKey;

/** What a new user would try with CKKS, under default settings at a toy degree. */
class RightOrRefusedTest {
  private static final KeyRequest KEYS = KeyRequest.multiplication().and(KeyRequest.sums());

  /** A scheme with its keys. */
  private static final class User {
    final Ckks ckks;
    final SecretKey secret;
    final CkksEvaluator on;

    User(CkksParameters.Builder builder, KeyRequest request) {
      ckks = Ckks.of(builder.build());
      secret = ckks.newSecretKey();
      on = ckks.evaluator(secret.evaluationKeys(request), ENGINE);
    }

    User(CkksParameters.Builder builder) {
      this(builder, KEYS);
    }

    CkksCiphertext encrypt(double... values) {
      return ckks.encrypt(values, secret.publicKey());
    }

    CkksCiphertext everywhere(double value) {
      return encrypt(DoubleStream.generate(() -> value)
          .limit(ckks.parameters().slotCount())
          .toArray());
    }

    double first(CkksCiphertext x) {
      return ckks.decrypt(x, secret)[0];
    }

    /** The first slot is right, within the precision that the ciphertext states. */
    void check(double expected, double tolerance, CkksCiphertext x) {
      assertEquals(expected, first(x), tolerance);
      // The error of a total lies in one coefficient, and so is not spread as that of the others.
      assertEquals(expected, first(x), 8 * Math.pow(2, -x.precisionBits()));
    }
  }

  private final Random random = new Random(22);

  private static CkksParameters.Builder depth(int depth) {
    return CkksParameters.builder().insecureDegree(256).depth(depth);
  }

  @Test
  void resultsPastTheMagnitudeBoundAreRight() {
    var u = new User(depth(1));
    u.check(1225, 1e-4, u.on.innerProduct(u.encrypt(35), u.encrypt(35)));
    u.check(2000, 1e-4, u.on.multiply(u.everywhere(40), u.everywhere(50)));
    u.check(1000.5, 1e-4, u.on.multiply(u.everywhere(1), 1000.5));
    u.check(
        1000,
        1e-4,
        u.on.multiply(
            u.everywhere(1), DoubleStream.generate(() -> 1000).limit(128).toArray()));
    u.check(100_000, 1e-2, u.on.toLevel(u.on.multiply(u.on.sumSlots(u.encrypt(100, 100)), 500), 0));
    for (int i = 0; i < 100; i++) {
      double[] x = random.doubles(8, 0, 100).toArray(),
          y = random.doubles(8, 0, 100).toArray();
      double dot = IntStream.range(0, 8).mapToDouble(j -> x[j] * y[j]).sum();
      u.check(dot, 1e-3, u.on.innerProduct(u.encrypt(x), u.encrypt(y)));
    }
  }

  @Test
  void aPowerOfAConstantIsRightOrRefused() {
    var u = new User(depth(4));
    int right = 0;
    for (int i = 0; i < 200; i++) {
      double base = Math.pow(2, 10 * random.nextDouble() - 2);
      CkksCiphertext power = u.everywhere(base);
      for (int k = 0; k < 4; k++) {
        power = u.on.multiply(power, power);
      }
      double expected = Math.pow(base, 16);
      try {
        assertEquals(expected, u.first(power), 1e-6 * Math.max(1, expected));
        right++;
      } catch (NoiseException refusal) {
        assertTrue(expected > 256);
        assertMentions("inputRange(low, high)", refusal.getMessage());
      }
    }
    assertBetween(30, 100, right);
  }

  @Test
  void withoutTheGuardTheRangeMustProveTheResult() {
    var u = new User(depth(1).guardPrime(false));
    CkksCiphertext x = u.encrypt(0.5), square = u.on.multiply(x, x);
    assertExhausted("on.assume(x, low, high)", () -> u.first(square));
    u.check(0.25, 1e-6, u.on.assume(square, 0, 1));
    CkksCiphertext declared = u.ckks.encrypt(new double[] {0.5}, -1, 1, u.secret);
    u.check(0.25, 1e-6, u.on.multiply(declared, declared));
    assertExhausted("outgrown", () -> u.first(u.on.innerProduct(u.encrypt(35), u.encrypt(35))));
  }

  @Test
  void anInputOutsideItsRangeIsRefusedByItsIndex() {
    var u = new User(depth(1).inputRange(18, 80));
    assertRefused("index 1 is outside the range [18, 80]", () -> u.encrypt(20, 17));
    assertRefused("index 0", () -> u.ckks.encrypt(new double[] {2}, 0, 1, u.secret));
    assertRefused("magnitudeBound", () -> new User(depth(1)).encrypt(257));
    assertRefused("rising order", () -> depth(1).inputRange(1, 0));
    assertEquals(
        new Range(324, 6400), u.on.multiply(u.encrypt(20), u.encrypt(30)).range());
    var wide = new User(depth(1).inputRange(0, 500_000));
    wide.check(1.6e11, 1, wide.on.multiply(wide.encrypt(400_000), wide.encrypt(400_000)));
  }

  @Test
  void aPolynomialNeedsItsRangeAndTheAdviceWorks() {
    Chebyshev sigmoid = Chebyshev.approximate(v -> 1 / (1 + Math.exp(-v)), -8, 8, 31);
    var u = new User(depth(6));
    assertExhausted("x = on.assume(x, -8.0, 8.0)", () -> u.on.evaluate(sigmoid, u.encrypt(9)));
    u.check(
        sigmoid.applyAsDouble(3), 1e-5, u.on.evaluate(sigmoid, u.on.assume(u.encrypt(3), -8, 8)));
    var declared = new User(depth(6).inputRange(-8, 8));
    declared.check(
        sigmoid.applyAsDouble(3), 1e-5, declared.on.evaluate(sigmoid, declared.encrypt(3)));
    CkksCiphertext z = declared.ckks.encrypt(
        declared.ckks.encode(new double[1], new double[] {3}), declared.secret);
    assertExhausted("complex", () -> declared.on.evaluate(sigmoid, z));

    var dry = u.ckks.dryRun();
    CkksCiphertext nine = dry.encrypt(new double[] {1, 9});
    assertExhausted(
        "slot 1 is outside the range [-8, 8]", () -> u.ckks.evaluator(dry).assume(nine, -8, 8));
  }

  @Test
  void aBootstrapNeedsItsRange() {
    var u = new User(depth(1).insecureDegree(64).bootstrapping(), KeyRequest.bootstrapping());
    assertExhausted("on.assume(x, -1.0, 1.0)", () -> u.on.bootstrap(u.encrypt(40, 200)));
    CkksCiphertext fresh = u.on.bootstrap(u.ckks.encrypt(new double[] {0.5}, 0, 1, u.secret));
    u.check(0.5, 1e-6, fresh);
    assertEquals(List.of(new Range(0, 1), 1), List.of(fresh.range(), fresh.length()));
  }

  @Test
  void unusedSlotsStayOut() {
    var u = new User(depth(3));
    CkksCiphertext x = u.on.add(u.encrypt(1, 2, 3), 10.0);
    u.check(36, 1e-5, u.on.sumSlots(x));
    u.check(39, 1e-5, u.on.sumSlots(u.on.add(u.on.rotate(x, 2), 1)));
    u.check(36 * 36 + 3, 1e-3, u.on.sumSlots(u.on.add(u.on.multiply(x, u.on.sumSlots(x)), 1)));
    // The total is left in the unused slots, and clearing them takes a level.
    CkksCiphertext stray = u.on.add(x, u.on.sumSlots(x));
    u.check(4 * 36, 1e-5, u.on.sumSlots(stray));
    assertExhausted("raise the depth", () -> u.on.sumSlots(u.on.toLevel(stray, 0)));
    assertEquals(0, u.ckks.decrypt(stray, u.secret)[3]);
    assertEquals(7, u.ckks.decrypt(u.on.add(stray, u.encrypt(0, 0, 0, 7)), u.secret)[3], 1e-5);
    CkksMatrix fourth = CkksMatrix.of(u.ckks.parameters(), new double[][] {{0, 0, 0, 1}});
    u.check(
        0,
        1e-5,
        u.ckks
            .evaluator(u.secret.evaluationKeys(fourth.keyRequest()), ENGINE)
            .multiply(fourth, stray));
    assertRefused("use the evaluator", () -> u.on
        .steps()
        .add(
            stray,
            u.on.toLevel(u.encrypt(0, 0, 0, 7), stray.level()),
            u.on.steps().newCiphertext()));
  }

  @Test
  void aVarianceInTwoPassesTakesNoFurtherLevel() {
    var u = new User(depth(3));
    double[] ages = random.doubles(100, 18, 80).toArray();
    double mean = Arrays.stream(ages).average().orElseThrow();
    double variance =
        Arrays.stream(ages).map(age -> (age - mean) * (age - mean)).average().orElseThrow();
    CkksCiphertext x = u.encrypt(ages);
    CkksCiphertext encryptedMean = u.on.multiply(u.on.sumSlots(x), 0.01);
    assertEquals(mean, u.ckks.decrypt(encryptedMean, u.secret)[127], 1e-6);
    for (CkksCiphertext d : List.of(u.on.subtract(x, mean), u.on.subtract(x, encryptedMean))) {
      u.check(variance, 1e-4, u.on.multiply(u.on.innerProduct(d, d), 0.01));
    }
  }

  @Test
  void aMeanWhosePolynomialsWereWrittenIsNotTakenFromItsTotalAgain() {
    var u = new User(depth(2));
    CkksCiphertext x = u.encrypt(1, 2, 3, 6);
    CkksCiphertext mean = u.on.multiply(u.on.sumSlots(x), 0.25);
    mean.polynomials().forEach(part -> part.negate(part));
    u.check(1 - 3, 1e-4, u.on.add(x, mean));
  }

  @ParameterizedTest
  @ValueSource(ints = {15, 63})
  void aPolynomialAwayFromZeroLeavesUnusedSlotsZero(int degree) {
    Chebyshev step = Chebyshev.approximate(age -> 1 / (1 + Math.exp(40.5 - age)), 18, 80, degree);
    var u = new User(depth(step.depth()).inputRange(18, 80));
    double[] ages = random.doubles(50, 18, 80).toArray();
    u.check(
        Arrays.stream(ages).map(step).sum(),
        1e-4,
        u.on.sumSlots(u.on.evaluate(step, u.encrypt(ages))));
  }

  @Test
  void aPeriodicMatrixRefusesAVectorThatCannotRepeat() {
    var u = new User(depth(1));
    CkksMatrix swap = CkksMatrix.periodic(u.ckks.parameters(), new double[][] {{0, 1}, {1, 0}});
    assertRefused("repeat the vector", () -> u.on.multiply(swap, u.encrypt(1, 2)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 128})
  void aDrownedResultIsRefused(int slots) {
    var u = new User(depth(1).insecureDegree(4096).slots(slots), KeyRequest.none());
    for (int i = 0; i < 10; i++) {
      CkksCiphertext x = u.on.multiply(u.on.multiply(u.encrypt(0.73), 1e-11), 1e11);
      assertExhausted("drowned", () -> u.first(x));
    }
  }

  @Test
  void thePrecisionIsTrueOfLargeValues() {
    var large = new User(depth(1).magnitudeBound(1e15));
    large.check(1, 0.2, large.on.multiply(large.everywhere(1e12), 1e-12));
    var u = new User(depth(2).inputRange(100, 200));
    double[] x = random.doubles(128, 100, 200).toArray();
    CkksCiphertext square = u.on.multiply(u.encrypt(x), u.encrypt(x)),
        fourth = u.on.multiply(square, square);
    double measured = Errors.precisionBits(
        Errors.real(Arrays.stream(x).map(v -> Math.pow(v, 4)).toArray()),
        u.ckks.decryptComplex(fourth, u.secret));
    assertBetween(fourth.precisionBits(), fourth.precisionBits() + 3, measured);
  }

  @Test
  void thePrecisionIsTrueWherePrimesLetTheScalesDrift() {
    Chebyshev tanh = Chebyshev.approximate(v -> Math.tanh(8 * v), -1, 1, 31);
    long[] primes = Parameters.modulusChain(256, 60, 40, 40, 40, 40, 40, 42);
    var u = new User(CkksParameters.builder().insecureDegree(256).primes(primes).inputRange(-1, 1));
    double[] x = random.doubles(128, -1, 1).toArray();
    CkksCiphertext y = u.on.evaluate(tanh, u.encrypt(x));
    double measured = Errors.precisionBits(
        Errors.real(Arrays.stream(x).map(tanh).toArray()), u.ckks.decryptComplex(y, u.secret));
    assertBetween(Math.max(20, y.precisionBits()), 50, measured);
  }

  @Test
  void floodingIsSizedFromTheRange() {
    var u = new User(depth(2).scaleBits(55));
    CkksCiphertext zero = u.everywhere(0);
    for (int i = 0; i < 2; i++) {
      zero = u.on.multiply(zero, u.everywhere(256));
    }
    double[][] none = new double[2][128];
    double error = Errors.precisionBits(none, u.ckks.decryptComplex(zero, u.secret));
    double flooded =
        Errors.precisionBits(none, Errors.real(u.ckks.decryptForSharing(zero, u.secret, 10)));
    assertBetween(10, 20, error - flooded);
    CkksCiphertext wider = u.on.multiply(zero, 1 << 20);
    assertExhausted("inputRange", () -> u.ckks.decryptForSharing(wider, u.secret, 10));
  }

  @Test
  void adviceCanBeFollowed() {
    var u = new User(depth(1));
    String tooMany = assertThrows(
            NoiseException.class, () -> u.ckks.decryptForSharing(u.encrypt(0.25), u.secret, 64))
        .getMessage();
    assertFalse(tooMany.contains("scaleBits"), tooMany);
    int bits = 64 - Fixtures.numberAfter("lower floodingBits by ", tooMany);
    assertEquals(0.25, u.ckks.decryptForSharing(u.encrypt(0.25), u.secret, bits)[0], 0.03);

    String few = assertThrows(
            NoiseException.class, () -> u.ckks.decryptForSharing(u.encrypt(0.25), u.secret, 30))
        .getMessage();
    var larger = new User(depth(1).scaleBits(Fixtures.numberAfter("raise scaleBits to ", few)));
    assertEquals(
        0.25, larger.ckks.decryptForSharing(larger.encrypt(0.25), larger.secret, 30)[0], 0.03);

    assertRefused("split them", () -> u.encrypt(new double[100_000]));
    assertRefused("slots(5000)", () -> u.encrypt(new double[5000]));
    assertEquals(8192, CkksParameters.builder().slots(5000).build().slotCount());
  }

  @Test
  void aClaimOnACentredVectorIsAboutItsUsedSlots() {
    var u = new User(depth(6));
    CkksCiphertext x = u.encrypt(48, 50, 52);
    CkksCiphertext centred = u.on.subtract(x, u.on.sumSlots(u.on.multiply(x, 1 / 3.0)));
    Chebyshev sigmoid = Chebyshev.approximate(v -> 1 / (1 + Math.exp(-v)), -4, 4, 7);
    u.check(sigmoid.applyAsDouble(-2), 1e-4, u.on.evaluate(sigmoid, u.on.assume(centred, -4, 4)));
  }

  @Test
  void aTotalThatGrowsInTheUnusedSlotsIsNamedAsTheCause() {
    var u = new User(depth(9));
    CkksCiphertext x = u.encrypt(199.5, 200, 200.5);
    CkksCiphertext centred = u.on.subtract(u.on.multiply(x, 3), u.on.sumSlots(x));
    UnaryOperator<CkksCiphertext> square = y -> u.on.multiply(y, y);
    var eighth = square.andThen(square).andThen(square);
    assertExhausted("array of ones", () -> u.first(eighth.apply(centred)));
    u.check(Math.pow(1.5, 8), 1e-3, eighth.apply(u.on.multiply(centred, new double[] {1, 1, 1})));
  }

  @Test
  void aFloodLeavesNoTotalInTheUnusedSlots() {
    var u = new User(depth(2).scaleBits(55).inputRange(-1, 1));
    CkksCiphertext blinded =
        u.on.add(u.on.innerProduct(u.encrypt(1), new double[] {0.73}), new double[] {0.2});
    CkksCiphertext z = u.on.flood(blinded, u.secret.publicKey(), 10);
    u.on.steps().reshape(z, 2, z.level(), z.scale(), z.noise(), z);
    assertArrayEquals(new double[] {0.93, 0}, Arrays.copyOf(u.ckks.decrypt(z, u.secret), 2), 0.03);
  }

  @Test
  void aClaimDoesNotBringBackWhatDoublesHaveLost() {
    var u = new User(depth(1).scaleBits(60).inputRange(0, 2e9));
    CkksCiphertext offset = u.on.subtract(u.encrypt(1.7e9 + 1, 1.7e9 + 2), 1.7e9);
    assertBetween(18, offset.precisionBits() + 1e-9, u.on.assume(offset, 0, 4).precisionBits());
  }

  @Test
  void drownedValuesAreRefusedWhereTheirErrorCannotBeSeen() {
    var u = new User(depth(2));
    assertExhausted(
        "drowned", () -> u.first(u.on.multiply(u.on.multiply(u.encrypt(0.73), 1e-13), 1e13)));
    CkksCiphertext large = u.on.multiply(u.encrypt(0.73), 1e13);
    assertExhausted("square root", () -> u.on.multiply(large, 1e-13));
    assertEquals(
        0.73,
        u.first(u.on.multiply(u.on.multiply(large, Math.sqrt(1e-13)), Math.sqrt(1e-13))),
        1e-4);
    CkksCiphertext complex =
        u.ckks.encrypt(u.ckks.encode(new double[] {0.73}, new double[1]), u.secret);
    for (double factor : new double[] {1e9, 1e10, 1e11}) {
      assertExhausted(
          "drowned", () -> u.first(u.on.multiply(u.on.multiply(complex, 1 / factor), factor)));
    }
  }
}
