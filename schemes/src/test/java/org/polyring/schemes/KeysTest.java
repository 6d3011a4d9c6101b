package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertRefused;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.sampling.Noise;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.internal.keys.RlwePublicKey;

class KeysTest {
  private final Ckks ckks = Fixtures.ckks(64, 3);
  private final SecretKey secret = ckks.newSecretKey();
  private final CkksCiphertext x = ckks.encrypt(new double[] {1, 2}, secret);

  @Test
  void aKeySetListsItsStepsAndAMissingKeyIsNamed() {
    KeyRequest request = KeyRequest.rotations(1, -3, 0, 33, 16).and(KeyRequest.conjugation());
    EvaluationKeys keys = secret.evaluationKeys(request);
    assertEquals(List.of(-3, 1, 16), List.copyOf(keys.rotationSteps()));
    assertTrue(keys.covers(request) && keys.covers(KeyRequest.sums(2)));
    assertFalse(keys.covers(KeyRequest.sums(4)) || keys.covers(KeyRequest.multiplication()));
    assertEquals(ckks.parameters().keyBytes(request), keys.bytes());

    CkksEvaluator on = ckks.evaluator(keys);
    assertRefused("KeyRequest.rotations(-7)", () -> on.rotate(x, -7));
    assertRefused("KeyRequest.rotations(2)", () -> on.rotate(x, new int[] {1, 2}));
    assertRefused("KeyRequest.rotations(2)", () -> on.sumSlots(x));
    assertRefused("KeyRequest.multiplication()", () -> on.multiply(x, x));
    assertRefused("KeyRequest.conjugation()", () -> ckks.evaluator().conjugate(x));
    assertRefused("bootstrapping", () -> secret.evaluationKeys(KeyRequest.bootstrapping()));
    assertRefused("odd", () -> KeyRequest.automorphisms(4));
  }

  @Test
  void aKeyOfALowLevelIsSmallerAndServesThatLevel() {
    KeyRequest low = KeyRequest.rotations(1).atLevel(1);
    EvaluationKeys keys = secret.evaluationKeys(low);
    assertTrue(keys.bytes() < ckks.parameters().keyBytes(KeyRequest.rotations(1)));
    assertFalse(keys.covers(KeyRequest.rotations(1)));
    CkksEvaluator on = ckks.evaluator(keys);
    assertRefused("up to level 1", () -> on.rotate(x, 1));
    for (int level = 0; level <= 1; level++) {
      assertEquals(2, ckks.decrypt(on.rotate(on.toLevel(x, level), 1), secret)[0], 1e-6);
    }
    assertTrue(secret.evaluationKeys(low.and(KeyRequest.rotations(1))).covers(KeyRequest.sums(2)));
  }

  @Test
  void anotherSecretIsRefused() {
    SecretKey other = ckks.newSecretKey();
    CkksEvaluator on =
        ckks.evaluator(other.evaluationKeys(KeyRequest.multiplication().and(KeyRequest.sums(2))));
    CkksCiphertext y = ckks.encrypt(new double[] {1}, other.publicKey());
    String name = "%016x".formatted(other.fingerprint());
    assertRefused(name, () -> ckks.decrypt(x, other));
    assertRefused(name, () -> on.add(x, y));
    assertRefused(name, () -> on.multiply(x, x));
    assertRefused(name, () -> on.rotate(x, 1));
    assertRefused(name, () -> on.rerandomize(x, other.publicKey()));
  }

  @Test
  void otherParametersAreRefused() {
    Ckks other = Fixtures.ckks(64, 2);
    SecretKey key = other.newSecretKey();
    CkksCiphertext y = other.encrypt(new double[] {1}, key);
    assertRefused("other parameters", () -> ckks.decrypt(y, secret));
    assertRefused("other parameters", () -> ckks.decrypt(x, key));
    assertRefused("other parameters", () -> ckks.encrypt(new double[1], key.publicKey()));
    assertRefused("other parameters", () -> ckks.evaluator(key.evaluationKeys(KeyRequest.none())));
    assertRefused("other parameters", () -> ckks.evaluator().add(x, y));
    assertRefused("other parameters", () -> ckks.evaluator().add(x, other.encode(new double[1])));
    assertRefused("other parameters", () -> ckks.evaluator().steps().negate(x, y));
    assertEquals(1, other.decrypt(y, key)[0], 1e-6);
  }

  @Test
  void generationReportsItsProgress() {
    List<Double> reports = new ArrayList<>();
    secret.evaluationKeys(KeyRequest.sums(16), reports::add);
    assertEquals(List.of(0.0, 0.25, 0.5, 0.75, 1.0), reports);
  }

  @Test
  void keysThatWouldNotFitTheHeapAreRefusedBeforeTheyAreMade() {
    Ckks large = Ckks.of(CkksParameters.builder()
        .insecureDegree(1 << 14)
        .depth(39)
        .limbsPerDigit(1)
        .build());
    KeyRequest terabytes = KeyRequest.rotations(IntStream.range(1, 8000).toArray());
    SecretKey key = large.newSecretKey();
    Fixtures.assertTooLarge(() -> key.evaluationKeys(terabytes));
  }

  @Test
  void closingWipesTheSecretAndLeavesTheOtherKeys() {
    PublicKey key = secret.publicKey();
    NttPoly view = Fixtures.secretIn(secret, ckks.parameters().ring(3));
    secret.close();
    assertEquals(view.ring().zeroNtt(), view);
    assertThrows(IllegalStateException.class, () -> ckks.decrypt(x, secret));
    assertThrows(IllegalStateException.class, () -> ckks.encrypt(new double[1], secret));
    assertThrows(IllegalStateException.class, () -> Fixtures.bytes(secret::writeTo));
    assertEquals(x.fingerprint(), ckks.encrypt(new double[1], key).fingerprint());
  }

  @Test
  void aCloseThatOvertakesKeyGenerationGivesNoKeys() {
    assertThrows(
        IllegalStateException.class,
        () -> secret.evaluationKeys(KeyRequest.none(), done -> secret.close()));
  }

  /** Too little noise decrypts perfectly, and is not secure. */
  @Test
  void freshNoiseHasItsVarianceFromBothSides() {
    Ckks wide = Ckks.of(CkksParameters.builder()
        .insecureDegree(8192)
        .depth(1)
        .limbsPerDigit(1)
        .guardPrime(false)
        .build());
    SecretKey key = wide.newSecretKey();
    Ring ring = wide.parameters().ring(0);
    NttPoly s = Fixtures.secretIn(key, ring);
    long[] coefficients = s.toCoefficients().toCenteredLongs();
    assertArrayEquals(
        new long[] {-1, 0, 1}, Arrays.stream(coefficients).distinct().sorted().toArray());
    assertVariance(2.0 / 3, s.toCoefficients());

    assertVariance(10.5, key.phase(wide.encrypt(new double[0], key)));
    assertVariance(10.5, phase(((RlwePublicKey) key.publicKey()).polynomials(), s));
    // The second row's gadget vanishes modulo the first prime.
    EvaluationKeys keys = key.evaluationKeys(KeyRequest.multiplication().and(KeyRequest.sums(2)));
    assertVariance(10.5, phase(keys.relinearizationKey(1).rows().get(1), s));
    assertVariance(10.5, phase(keys.rotationKey(1, 1).rows().get(1), s));

    CkksCiphertext zero = wide.encrypt(new double[0], key.publicKey());
    assertVariance(Math.pow(4, zero.noise().deviationBits()), key.phase(zero));
    CkksCiphertext moved = wide.evaluator(keys).rotate(zero, 1);
    assertVariance(Math.pow(4, moved.noise().deviationBits()), key.phase(moved));
  }

  /** With p = 17 the division hides little, so the errors and u of the encryption itself show. */
  @Test
  void publicEncryptionAddsItsErrors() {
    Ckks tiny = Ckks.of(
        CkksParameters.builder().insecureDegree(8).depth(0).specialPrimes(17).build());
    double measured = 0, expected = 0;
    for (int i = 0; i < 2000; i++) {
      SecretKey key = tiny.newSecretKey();
      CkksCiphertext zero = tiny.encrypt(new double[0], key.publicKey());
      measured += meanSquare(key.phase(zero));
      expected += Math.pow(4, zero.noise().deviationBits()) - 1.0 / 12; // Zero needs no rounding.
    }
    assertBetween(0.9, 1.1, measured / expected);
  }

  private static Poly phase(List<NttPoly> row, NttPoly s) {
    return row.get(1)
        .restrict(s.ring())
        .multiplyAdd(s, row.get(0).restrict(s.ring()))
        .toCoefficients();
  }

  private static double meanSquare(Poly error) {
    Noise noise = Noise.of(error);
    return noise.variance() + noise.mean() * noise.mean();
  }

  private static void assertVariance(double expected, Poly error) {
    assertBetween(0.85, 1.15, meanSquare(error) / expected);
  }
}
