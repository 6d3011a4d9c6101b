package org.polyring.schemes.integer;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.polyring.schemes.EngineUnderTest.ENGINE;
import static org.polyring.schemes.Fixtures.T;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertExhausted;
import static org.polyring.schemes.Fixtures.assertRefused;
import static org.polyring.schemes.Fixtures.rotated;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.Fixtures;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;

class IntegerTest {
  private static final int N = 256;
  private static final String BOTH = "org.polyring.schemes.Fixtures#integerSchemes";

  /** A scheme with its keys and two full random messages. */
  private static final class Setting<C extends IntegerCiphertext> {
    final IntegerScheme<C> scheme;
    final SecretKey secret;
    final IntegerEvaluator<C> on;
    final long[] a, b;
    final C x, y;

    Setting(IntegerScheme<C> scheme) {
      this.scheme = scheme;
      secret = scheme.newSecretKey();
      on = scheme.evaluator(
          secret.evaluationKeys(
              KeyRequest.multiplication().and(KeyRequest.rotations(-3)).and(KeyRequest.sums())),
          ENGINE);
      Random random = new Random(1);
      long t = scheme.parameters().plaintextModulus();
      a = random.longs(scheme.parameters().slotCount(), 0, t).toArray();
      b = random.longs(a.length, 1 - t, t).toArray();
      x = scheme.encrypt(a, secret.publicKey());
      y = scheme.encrypt(b, secret);
    }

    void check(IntToLongFunction expected, C actual) {
      long t = scheme.parameters().plaintextModulus();
      assertArrayEquals(
          IntStream.range(0, a.length)
              .mapToLong(i -> Math.floorMod(expected.applyAsLong(i), t))
              .toArray(),
          scheme.decrypt(actual, secret));
    }
  }

  @ParameterizedTest
  @MethodSource(BOTH)
  <C extends IntegerCiphertext> void arithmeticActsOnEachSlot(IntegerScheme<C> scheme) {
    var s = new Setting<>(scheme);
    s.check(i -> s.a[i] + s.b[i], s.on.add(s.x, s.y));
    s.check(i -> s.a[i] - s.b[i], s.on.subtract(s.x, s.y));
    s.check(i -> s.a[i] * s.b[i], s.on.multiply(s.x, s.y));
    s.check(i -> s.a[i] + s.b[i], s.on.add(s.x, s.b));
    s.check(i -> s.a[i] - s.b[i], s.on.subtract(s.x, s.b));
    s.check(i -> s.a[i] * s.b[i], s.on.multiply(s.x, s.b));
    s.check(i -> s.a[i] - 7, s.on.add(s.x, -7));
    s.check(i -> s.a[i] - Long.MIN_VALUE % T, s.on.subtract(s.x, Long.MIN_VALUE));
    s.check(i -> s.a[i] * (Long.MAX_VALUE % T), s.on.multiply(s.x, Long.MAX_VALUE));
    s.check(i -> -s.a[i], s.on.negate(s.x));
    s.check(i -> s.a[i], s.on.toLevel(s.x, 0));
    s.check(i -> 0, s.on.multiply(s.on.multiply(s.x, new long[0]), s.on.multiply(s.y, 0)));
    C cube = s.on.multiply(s.on.multiply(s.x, s.x), s.x);
    s.check(i -> s.b[i] - s.a[i] * s.a[i] * s.a[i], s.on.subtract(s.y, cube));
  }

  @ParameterizedTest
  @MethodSource(BOTH)
  <C extends IntegerCiphertext> void aPolynomialKeepsTheThirdPartOfAProduct(
      IntegerScheme<C> scheme) {
    var s = new Setting<>(scheme);
    C product = s.on.steps().multiply(s.x, s.y, s.on.steps().newCiphertext());
    s.check(i -> 1 + 2 * s.a[i] * s.b[i], s.on.evaluate(new long[] {1, 2}, product));
  }

  @ParameterizedTest
  @MethodSource(BOTH)
  <C extends IntegerCiphertext> void rotationsKeepToEachHalf(IntegerScheme<C> scheme) {
    var s = new Setting<>(scheme);
    s.check(i -> rotated(s.a, 1)[i], s.on.rotate(s.x, 1));
    s.check(i -> rotated(s.a, -3)[i], s.on.rotate(s.x, new int[] {1, -3}).get(1));
    s.check(i -> s.a[(i + N / 2) % N], s.on.conjugate(s.x));
    long dot = IntStream.range(0, N).mapToLong(i -> s.a[i] * s.b[i]).sum();
    s.check(i -> dot, s.on.innerProduct(s.x, s.y));
    s.check(i -> dot, s.on.innerProduct(s.x, s.b));
  }

  @ParameterizedTest
  @MethodSource(BOTH)
  <C extends IntegerCiphertext> void theDepthHoldsWithItsSumsAndNoFurther(IntegerScheme<C> scheme) {
    var s = new Setting<>(scheme);
    long[] plain = s.a.clone();
    C power = s.x;
    for (int level = 0; level < 3; level++) {
      C sum = s.on.multiply(power, 16);
      power = s.on.multiply(sum, sum);
      Arrays.setAll(plain, i -> 256 * plain[i] * plain[i] % T);
    }
    long total = LongStream.of(plain).sum();
    s.check(i -> total, s.on.sumSlots(power));
    C last = power;
    assertExhausted("raise the depth", () -> s.on.multiply(last, last));
  }

  @ParameterizedTest
  @MethodSource(BOTH)
  <C extends IntegerCiphertext> void productsWithPlainVectorsKeepToTheDepth(
      IntegerScheme<C> scheme) {
    var s = new Setting<>(scheme);
    C z = s.on.multiply(s.x, s.b);
    z = s.on.multiply(z, z);
    s.check(
        i -> BigInteger.valueOf(s.a[i] * s.b[i])
            .pow(4)
            .mod(BigInteger.valueOf(T))
            .longValue(),
        s.on.multiply(z, z));
  }

  @ParameterizedTest
  @MethodSource(BOTH)
  <C extends IntegerCiphertext> void doublingIsRightUntilItThrows(IntegerScheme<C> scheme) {
    var s = new Setting<>(scheme);
    C sum = s.on.toLevel(s.x, 0);
    long factor = 1;
    while (sum.noiseBudget() > 1) {
      s.on.steps().add(sum, sum, sum);
      factor = 2 * factor % T;
    }
    assertExhausted("additions", () -> s.on.steps().add(sum, sum, sum));
    long k = factor;
    s.check(i -> k * s.a[i], sum);
  }

  @ParameterizedTest
  @MethodSource(BOTH)
  <C extends IntegerCiphertext> void aFullMessageCostsNoBudget(IntegerScheme<C> scheme) {
    var s = new Setting<>(scheme);
    double zero = scheme.measureNoiseBudget(scheme.encrypt(new long[0], s.secret), s.secret);
    assertEquals(zero, scheme.measureNoiseBudget(s.y, s.secret), 2);
    assertEquals(scheme.encrypt(new long[0], s.secret).noise(), s.y.noise());
  }

  @ParameterizedTest
  @MethodSource(BOTH)
  <C extends IntegerCiphertext> void floodingHidesTheNoiseAndKeepsTheValues(
      IntegerScheme<C> scheme) {
    var s = new Setting<>(scheme);
    C flooded = s.on.flood(s.x, s.secret.publicKey(), 40);
    s.check(i -> s.a[i], flooded);
    assertNotEquals(s.x.polynomials().get(1), flooded.polynomials().get(1));
    assertBetween(1, 4, scheme.measureNoiseBudget(flooded, s.secret));
    assertExhausted(
        "reserveBits", () -> s.on.flood(s.on.toLevel(s.x, 0), s.secret.publicKey(), 40));
  }

  @ParameterizedTest
  @MethodSource(BOTH)
  <C extends IntegerCiphertext> void coefficientsConvolve(IntegerScheme<C> scheme) {
    var s = new Setting<>(scheme);
    C p = scheme.encrypt(scheme.encodeCoefficients(1, 2), s.secret);
    C q = s.on.multiply(s.on.multiply(p, p), scheme.encodeCoefficients(0, 3));
    s.on.steps().multiplyByMonomial(q, -1, q);
    assertArrayEquals(
        Arrays.copyOf(new long[] {3, 12, 12}, N), scheme.decryptCoefficients(q, s.secret));
  }

  @ParameterizedTest
  @ValueSource(longs = {2, 5, 17, 256, 257, 786433, 1000003})
  void anyPlaintextModulusWorksWithTheSlotsThatItHas(long t) {
    checkSmall(Bgv.of(
        BgvParameters.builder().insecureDegree(N).depth(2).plaintextModulus(t).build()));
    checkSmall(Bfv.of(
        BfvParameters.builder().insecureDegree(N).depth(2).plaintextModulus(t).build()));
  }

  private static <C extends IntegerCiphertext> void checkSmall(IntegerScheme<C> scheme) {
    var s = new Setting<>(scheme);
    long sum =
        IntStream.range(0, s.a.length).mapToLong(i -> s.a[i] * s.b[i] + 1).sum();
    s.check(i -> sum, s.on.sumSlots(s.on.add(s.on.multiply(s.x, s.y), 1)));
    assertRefused("slots", () -> scheme.encode(new long[s.a.length + 1]));
  }

  @Test
  void bfvTakesAModulusOfSixtyBits() {
    long t = NttPrimes.find(N, 60, 1)[0];
    var s = new Setting<>(
        Bfv.of(BfvParameters.builder().insecureDegree(N).plaintextModulus(t).build()));
    s.check(
        i -> BigInteger.valueOf(s.a[i])
            .multiply(BigInteger.valueOf(s.b[i]))
            .mod(BigInteger.valueOf(t))
            .longValue(),
        s.on.multiply(s.x, s.y));
    s.check(i -> s.a[i], s.on.toLevel(s.x, s.scheme.parameters().lowestLevel()));
  }

  @Test
  void unequalFactorsSurviveEveryStep() {
    long[] primes = NttPrimes.find(N, 49, 5);
    var s = new Setting<>(Bgv.of(BgvParameters.builder()
        .insecureDegree(N)
        .primes(primes)
        .plaintextModulus(T)
        .build()));
    IntegerSteps<BgvCiphertext> steps = s.on.steps();
    BgvCiphertext u = s.scheme.encrypt(s.scheme.encode(s.a), 4, 12345, s.secret.publicKey());
    BgvCiphertext v = s.scheme.encrypt(s.scheme.encode(s.b), 4, 54321, s.secret);
    assertRefused("scales", () -> steps.add(u, v, u));
    assertRefused("invertible", () -> steps.withScale(u, T, u));
    s.check(i -> s.a[i] + s.b[i], s.on.add(u, v));
    assertBetween(0, 10, u.noiseBudget() - s.on.subtract(v, u).noiseBudget());
    BgvCiphertext product = s.on.multiply(u, v);
    s.check(i -> s.b[i] - s.a[i] * s.b[i], s.on.subtract(v, product));
    assertBetween(0, 2, product.noiseBudget() - s.on.add(product, u).noiseBudget());

    steps.add(u, steps.withScale(v, 12345, v), v);
    steps.rescale(steps.add(steps.subtract(v, s.scheme.encode(s.a), v), 5, v), v);
    steps.multiply(v, s.scheme.encode(s.a), 3, v);
    steps.relinearize(steps.multiply(steps.dropToLevel(u, 3, u), v, v), v);
    steps.negate(steps.conjugate(steps.conjugate(v, v), v), v);
    s.check(i -> -(s.b[i] + 5) * s.a[i] * s.a[i], v);
  }

  @Test
  void aTightChainGivesTheTextbooksFactors() {
    Bgv bgv = Bgv.of(BgvParameters.builder()
        .degree(8192)
        .plaintextModulus(T)
        .failureProbability(0x1p-40)
        .primes(134250497, 17179967489L, 17180262401L, 17180295169L)
        .specialPrimes(17180393473L, 17180557313L)
        .build());
    SecretKey secret = bgv.newSecretKey();
    var steps = bgv.evaluator(secret.evaluationKeys(KeyRequest.multiplication()), ENGINE)
        .steps();
    BgvCiphertext x = bgv.encrypt(new long[] {3}, secret.publicKey());
    for (double scale : List.of(21845.0, 36409.0, 27625.0)) {
      steps.rescale(steps.relinearize(steps.multiply(x, x, x), x), x);
      assertEquals(scale, x.scale());
    }
    assertEquals(6561, bgv.decrypt(x, secret)[0]);
  }

  @Test
  void bfvDropsPrimesThatHoldOnlyNoise() {
    var s = new Setting<>(Fixtures.bfv(N, 6));
    var z = s.x;
    for (int i = 0; i < 6; i++) {
      z = s.on.multiply(z, s.x);
    }
    assertBetween(0, s.x.level() - 2, z.level());
    s.check(i -> BigInteger.valueOf(s.a[i]).pow(7).mod(BigInteger.valueOf(T)).longValue(), z);
  }
}
