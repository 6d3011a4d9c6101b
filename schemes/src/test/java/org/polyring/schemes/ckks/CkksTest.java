package org.polyring.schemes.ckks;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.EngineUnderTest.ENGINE;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertExhausted;
import static org.polyring.schemes.Fixtures.assertRefused;
import static org.polyring.schemes.Fixtures.bytes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.polyring.Parameters;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Fixtures;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.internal.Bits;

class CkksTest {
  private static final int SLOTS = 128;
  private static final KeyRequest REQUEST = KeyRequest.multiplication()
      .and(KeyRequest.rotations(1, -3))
      .and(KeyRequest.conjugation())
      .and(KeyRequest.sums());
  private static final Ckks ckks = Ckks.of(CkksParameters.builder()
      .insecureDegree(2 * SLOTS)
      .depth(4)
      .inputRange(-1, 1)
      .build());
  private static final SecretKey secret = ckks.newSecretKey();
  private static final EvaluationKeys keys = secret.evaluationKeys(REQUEST);
  private static final CkksEvaluator on = ckks.evaluator(keys, ENGINE);
  private static final CkksSteps steps = on.steps();

  private final Random random = new Random(1);
  private final double[] a = random.doubles(SLOTS, -1, 1).toArray();
  private final double[] b = random.doubles(SLOTS, -1, 1).toArray();
  private final CkksCiphertext x = ckks.encrypt(a, secret.publicKey());
  private final CkksCiphertext y = ckks.encrypt(b, secret);

  private static double[] slots(IntToDoubleFunction slot) {
    return IntStream.range(0, SLOTS).mapToDouble(slot).toArray();
  }

  private static void assertSlots(IntToDoubleFunction expected, CkksCiphertext actual) {
    assertArrayEquals(slots(expected), ckks.decrypt(actual, secret), 1e-6);
  }

  @Test
  void arithmeticActsOnEachSlot() {
    assertSlots(i -> a[i] + b[i], on.add(x, y));
    assertSlots(i -> a[i] - b[i], on.subtract(x, y));
    assertSlots(i -> a[i] * b[i], on.multiply(x, y));
    assertSlots(i -> a[i] + b[i], on.add(x, b));
    assertSlots(i -> a[i] - b[i], on.subtract(x, b));
    assertSlots(i -> a[i] * b[i], on.multiply(x, b));
    assertSlots(i -> a[i] + 0.3, on.add(x, 0.3));
    assertSlots(i -> a[i] - 0.3, on.subtract(x, 0.3));
    assertSlots(i -> a[i] * -0.3, on.multiply(x, -0.3));
    assertSlots(i -> a[i] * -3, on.multiply(x, -3));
    assertSlots(i -> -a[i], on.negate(x));
    assertEquals(x.level(), on.multiply(x, -3).level());
    assertSlots(i -> a[i], x);
  }

  @Test
  void rotationsAndSumsMoveSlots() {
    assertSlots(i -> a[(i + 1) % SLOTS], on.rotate(x, 1));
    assertSlots(i -> a[(i + SLOTS - 3) % SLOTS], on.rotate(x, -3));
    int[] moves = {-3, 0, 1, SLOTS + 8};
    List<CkksCiphertext> hoisted = on.rotate(x, moves);
    for (int k = 0; k < moves.length; k++) {
      int step = moves[k];
      assertSlots(i -> a[Math.floorMod(i + step, SLOTS)], hoisted.get(k));
    }
    assertSlots(i -> a[i] + a[(i + 1) % SLOTS], on.sumSlots(x, 2));
    double dot = Arrays.stream(slots(i -> a[i] * b[i])).sum();
    assertSlots(i -> dot, on.innerProduct(x, y));
    assertSlots(i -> dot, on.innerProduct(x, b));
  }

  @Test
  void complexSlotsMultiplyAndConjugate() {
    CkksCiphertext z = ckks.encrypt(ckks.encode(a, b), secret.publicKey());
    double[][] norm = ckks.decryptComplex(on.multiply(z, on.conjugate(z)), secret);
    assertArrayEquals(slots(i -> a[i] * a[i] + b[i] * b[i]), norm[0], 1e-6);
    assertArrayEquals(new double[SLOTS], norm[1], 1e-6);
    assertArrayEquals(b, ckks.decryptComplex(z, secret)[1], 1e-6);
  }

  @Test
  void sparseSlotsRotateAmongThemselves() {
    Ckks sparse = Ckks.of(CkksParameters.builder().insecureDegree(256).slots(3).build());
    SecretKey key = sparse.newSecretKey();
    CkksEvaluator with = sparse.evaluator(key.evaluationKeys(KeyRequest.sums()), ENGINE);
    CkksCiphertext v = sparse.encrypt(new double[] {1, 2, 3}, key);
    assertArrayEquals(new double[] {2, 3, 0, 1}, sparse.decrypt(with.rotate(v, -3), key), 1e-6);
    assertArrayEquals(new double[] {1, 2, 3, 0}, sparse.decrypt(with.rotate(v, 4), key), 1e-6);
    assertArrayEquals(new double[] {6, 6, 6, 6}, sparse.decrypt(with.sumSlots(v), key), 1e-6);
    assertRefused("slots(5)", () -> sparse.encode(new double[5]));
  }

  @Test
  void everyPathToALevelEndsAtItsScale() {
    Plaintext plain = ckks.encode(b);
    CkksCiphertext square = on.multiply(x, x);
    CkksCiphertext cube = on.multiply(x, square);
    CkksCiphertext other = on.multiply(on.multiply(x, plain), plain);
    assertEquals(cube.scale(), other.scale());
    assertEquals(ckks.parameters().scale(2), cube.scale());
    CkksCiphertext sum = on.add(on.subtract(y, on.add(cube, other)), square);
    assertEquals(2, sum.level());
    // A scale taken as 2^40 would be off by a part in 2^28.
    assertArrayEquals(
        slots(i -> b[i] - a[i] * a[i] * a[i] - a[i] * b[i] * b[i] + a[i] * a[i]),
        ckks.decrypt(sum, secret),
        0x1p-28);
  }

  @Test
  void unequalScalesAtOneLevelAreAligned() {
    CkksCiphertext odd = ckks.encrypt(ckks.encode(b), x.level(), 0x1.3p37, secret);
    assertRefused("scales", () -> steps.add(x, odd, steps.newCiphertext()));
    assertSlots(i -> a[i] + b[i], on.add(x, odd));
    assertSlots(i -> a[i] * b[i] + a[i], on.add(on.multiply(x, odd), on.toLevel(x, 3)));
  }

  @Test
  void aProductThatAwaitsItsRescaleLosesNothing() {
    for (double scale : new double[] {0x1p40, 0x1.3p40, 0x1.3p25}) {
      CkksCiphertext z = steps.multiply(x, -1, scale, steps.newCiphertext());
      assertSlots(i -> -a[i] * 0.3, on.multiply(z, 0.3));
      assertSlots(i -> -a[i] * b[i], on.multiply(z, b));
      assertSlots(i -> -a[i] * b[i], on.multiply(on.toLevel(y, 3), z));
      assertSlots(i -> a[i] * a[i], on.multiply(z, z));
      assertSlots(i -> -a[i] * b[i], on.multiply(diagonal(b), z));
      assertSlots(i -> -a[i], steps.adjust(z, 1, 0x1p40, steps.newCiphertext()));
      for (int level = 0; level <= 4; level++) {
        assertSlots(i -> -a[i], on.toLevel(z, level));
        assertSlots(i -> b[i] - a[i], on.add(on.toLevel(y, level), z));
      }
    }
    CkksCiphertext z = steps.multiply(x, -1, 0x1.3p40, steps.newCiphertext());
    assertRefused("a level lower", () -> steps.adjust(z, 3, 0x1p40, z));
  }

  private static CkksMatrix diagonal(double[] entries) {
    return CkksMatrix.ofDiagonals(ckks.parameters(), new int[1], new double[][] {entries});
  }

  @Test
  void theScaleDoesNotDriftInTwentySquarings() {
    CkksParameters real = CkksParameters.builder().depth(20).build();
    for (int level = 0; level <= 20; level++) {
      assertEquals(40, Bits.of(real.scale(level)), 0.001);
    }
    Ckks deep = Fixtures.ckks(16, 20);
    SecretKey key = deep.newSecretKey();
    CkksEvaluator with = deep.evaluator(key.evaluationKeys(KeyRequest.multiplication()), ENGINE);
    CkksCiphertext power = deep.encrypt(new double[] {1 - 0x1p-20}, key);
    for (int i = 0; i < 20; i++) {
      power = with.multiply(power, power);
      assertEquals(deep.parameters().scale(power.level()), power.scale());
    }
    assertEquals(Math.exp(-1), deep.decrypt(power, key)[0], 1e-3);
    CkksCiphertext last = power;
    assertExhausted("raise the depth", () -> with.multiply(last, last));
    assertExhausted("raise the depth", () -> with.multiply(last, 0.5));
  }

  @Test
  void explicitPrimesThatAreAllBelowTheScaleDoNotLetItDrift() {
    long[] primes = NttPrimes.find(65536, 40, 26);
    primes[0] = NttPrimes.find(65536, 50, 1)[0];
    Ckks deep =
        Ckks.of(CkksParameters.builder().insecureDegree(16).primes(primes).build());
    assertEquals(256, deep.parameters().magnitudeBound());
    SecretKey key = deep.newSecretKey();
    CkksEvaluator with = deep.evaluator(key.evaluationKeys(KeyRequest.multiplication()), ENGINE);
    CkksCiphertext power = deep.encrypt(new double[] {1 - 0x1p-25}, key);
    while (power.level() > 0) {
      power = with.multiply(power, power);
      assertEquals(deep.parameters().scale(power.level()), power.scale());
      assertEquals(40, Bits.of(power.scale()), 0.001);
    }
    assertEquals(Math.exp(-1), deep.decrypt(power, key)[0], 0.01);
  }

  @Test
  void aValuePastTheBoundIsRefusedOrSeen() {
    assertRefused("magnitudeBound", () -> ckks.encrypt(new double[] {1e6}, secret));
    assertEquals(a[0] + 1e6, ckks.decrypt(on.add(x, 1e6), secret)[0], 1e-6);
    assertRefused("slot 1", () -> ckks.encode(new double[] {0, Double.NaN}));
    CkksCiphertext large = on.multiply(x, 1e18);
    assertExhausted("magnitudeBound", () -> ckks.decrypt(on.toLevel(large, 0), secret));
    assertEquals(a[0] * 1e24, ckks.decrypt(on.multiply(large, 1e6), secret)[0], 1e16);

    Ckks wide =
        Ckks.of(CkksParameters.builder().insecureDegree(64).magnitudeBound(1e12).build());
    SecretKey key = wide.newSecretKey();
    double[] values = new double[32];
    Arrays.fill(values, -1e6);
    CkksCiphertext v = wide.encrypt(values, key);
    CkksCiphertext square =
        wide.evaluator(key.evaluationKeys(KeyRequest.multiplication()), ENGINE).multiply(v, v);
    assertEquals(1, square.level());
    assertEquals(1e12, wide.decrypt(square, key)[5], 1);
  }

  @Test
  void thePrecisionIsNeverOverstatedOnRandomCircuits() {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Value(double[] plain, CkksCiphertext encrypted) {}
    List<Double> gaps = new ArrayList<>();
    for (int circuit = 0; circuit < 20; circuit++) {
      List<Value> values = new ArrayList<>(List.of(new Value(a, x), new Value(b, y)));
      for (int gate = 0; gate < 8; gate++) {
        Value u = values.get(values.size() - 1), v = values.get(random.nextInt(values.size()));
        int level = Math.min(u.encrypted.level(), v.encrypted.level());
        Value w =
            switch (random.nextInt(level > 0 ? 5 : 2)) {
              case 0 ->
                new Value(slots(i -> u.plain[i] + v.plain[i]), on.add(u.encrypted, v.encrypted));
              case 1 -> new Value(slots(i -> u.plain[(i + 1) % SLOTS]), on.rotate(u.encrypted, 1));
              case 2 -> new Value(slots(i -> u.plain[i] * b[i]), on.multiply(u.encrypted, b));
              case 3 -> new Value(slots(i -> u.plain[i] * 0.7), on.multiply(u.encrypted, 0.7));
              default ->
                new Value(
                    slots(i -> u.plain[i] * v.plain[i]), on.multiply(u.encrypted, v.encrypted));
            };
        values.add(w);
        gaps.add(measuredPrecision(w.plain, w.encrypted) - w.encrypted.precisionBits());
      }
    }
    gaps.sort(null);
    // The root mean square of 128 slots is itself uncertain.
    assertBetween(-1, 3, gaps.get(0));
    assertBetween(-0.25, 4, gaps.get(gaps.size() / 2));
  }

  private static double measuredPrecision(double[] real, CkksCiphertext c) {
    double[][] z = ckks.decryptComplex(c, secret);
    double[] squares = slots(i -> Math.pow(z[0][i] - real[i], 2) + z[1][i] * z[1][i]);
    return -Bits.of(Arrays.stream(squares).average().orElseThrow()) / 2;
  }

  @Test
  void decryptionForSharingDrownsTheError() {
    double[] shared = ckks.decryptForSharing(x, secret, 12);
    double[] squares = slots(i -> Math.pow(shared[i] - a[i], 2));
    double precision = -Bits.of(Arrays.stream(squares).average().orElseThrow()) / 2;
    assertBetween(14.5, 16.5, x.precisionBits() - precision);
    assertFalse(Arrays.equals(shared, ckks.decryptForSharing(x, secret, 12)));
    assertExhausted("raise scaleBits", () -> ckks.decryptForSharing(x, secret, 30));
    assertExhausted("raise scaleBits", () -> on.flood(x, secret.publicKey(), 30));
    assertExhausted("raise scaleBits", () -> ckks.decryptionShare(x, secret, 30));
  }

  @Test
  void aProductWithZeroIsAllowedAndCanBeRerandomized() {
    CkksCiphertext zero = on.multiply(x, new double[0]);
    assertSlots(i -> 0, zero);
    assertSlots(i -> 0, on.multiply(zero, on.multiply(y, 0)));
    CkksCiphertext hidden = on.rerandomize(zero, secret.publicKey());
    assertEquals(zero.polynomials().get(1).ring().zeroNtt(), zero.polynomials().get(1));
    assertNotEquals(zero.polynomials().get(1), hidden.polynomials().get(1));
    assertSlots(i -> 0, hidden);
  }

  @Test
  void explicitStepsDoNothingUnasked() {
    CkksCiphertext out = steps.multiply(x, y, steps.newCiphertext());
    assertEquals(List.of(3, 4, 0x1p80), List.of(out.size(), out.level(), out.scale()));
    assertSlots(i -> a[i] * b[i], out);
    assertRefused("relinearize", () -> steps.rotate(out, 1, out));
    assertSame(
        out, steps.subtract(steps.multiply(x, 0.5, 0x1p40, steps.newCiphertext()), out, out));
    assertSlots(i -> a[i] * (0.5 - b[i]), steps.multiply(out, 1, steps.newCiphertext()));
    assertSlots(i -> a[i] * a[i] * (0.5 - b[i]), steps.multiply(out, x, steps.newCiphertext()));
    steps.rescale(steps.relinearize(out, out), out);
    assertEquals(List.of(2, 3), List.of(out.size(), out.level()));
    assertRefused("levels 3 and 4", () -> steps.add(out, x, out));
    assertExhausted("drowns", () -> steps.rescale(out, out));
    steps.rotate(steps.multiplyAndRescale(out, out, out), 1, out);
    assertSlots(i -> Math.pow(a[(i + 1) % SLOTS] * (0.5 - b[(i + 1) % SLOTS]), 2), out);
    steps.add(x, steps.trivial(ckks.encode(b), 4, x.scale(), out), out);
    assertSlots(i -> a[i] + b[i], out);
    assertSlots(i -> a[i] / 2, steps.withScale(x, 2 * x.scale(), out));
    steps.dropToLevel(x, 0, out);
    assertExhausted("no room", () -> steps.multiply(out, 1, 0x1p50, out));
    assertSlots(i -> a[i], out);
    assertRefused("empty", () -> steps.negate(steps.newCiphertext(), out));
  }

  @Test
  void explicitPrimesOffTheScaleStillGiveExactScales() {
    long[] primes = Parameters.modulusChain(256, 55, 44, 45, 46, 45, 60);
    Ckks explicit = Ckks.of(CkksParameters.builder()
        .insecureDegree(256)
        .primes(Arrays.copyOf(primes, 5))
        .specialPrimes(primes[5])
        .build());
    SecretKey key = explicit.newSecretKey();
    CkksEvaluator with =
        explicit.evaluator(key.evaluationKeys(KeyRequest.multiplication()), ENGINE);
    CkksCiphertext v = explicit.encrypt(a, key.publicKey()), sum = v;
    for (int i = 0; i < 4; i++) {
      sum = with.add(with.multiply(sum, v), v);
    }
    double[] expected = slots(i -> a[i] * (1 + a[i] * (1 + a[i] * (1 + a[i] * (1 + a[i])))));
    assertArrayEquals(expected, explicit.decrypt(sum, key), 1e-7);
  }

  @Test
  void threadsAndExecutorsGiveTheSameBits() {
    Plaintext plain = ckks.encode(b);
    CkksEvaluator parallel =
        Ckks.of(ckks.parameters().withExecutor(ForkJoinPool.commonPool())).evaluator(keys, ENGINE);
    List<byte[]> results = IntStream.range(0, 64)
        .parallel()
        .mapToObj(i -> i % 2 == 0 ? on : parallel)
        .map(e -> e.multiply(e.rotate(e.multiply(e.multiply(x, plain), y), 1), plain))
        .map(c -> bytes(c::writeTo))
        .toList();
    assertTrue(results.stream().allMatch(result -> Arrays.equals(result, results.get(0))));
  }
}
