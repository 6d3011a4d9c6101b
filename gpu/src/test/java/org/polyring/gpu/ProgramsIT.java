package org.polyring.gpu;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.polyring.NttPoly;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.vulkan.Limits;
import org.polyring.gpu.internal.vulkan.Settings;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.tfhe.LookupTable;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheEvaluationKeys;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

/**
 * Where an evaluator's values live, and what its calls cost. {@code .ci/gpu} runs this, and the schemes' own
 * tests for the arithmetic.
 */
class ProgramsIT {
  private static final int N = 64;
  private static final Ckks CKKS =
      Ckks.of(parameters(N).depth(9).bootstrapping().build());
  private static final SecretKey SECRET = CKKS.newSecretKey();
  private static final EvaluationKeys KEYS = SECRET.evaluationKeys(
      KeyRequest.bootstrapping().and(KeyRequest.multiplication()).and(KeyRequest.rotations(1)));
  private static final CkksEvaluator HOST = CKKS.evaluator(KEYS);
  private static final CkksCiphertext X = CKKS.encrypt(new double[] {0.5, -0.25, 1}, SECRET);

  /** Not much more than the largest step takes, and far less than the keys. */
  private static final Limits SMALL = new Limits(1 << 20, 1 << 20, 65535);

  private final WatchedDriver driver = new WatchedDriver();

  private static CkksParameters.Builder parameters(int degree) {
    return CkksParameters.builder()
        .insecureDegree(degree)
        .scaleBits(40)
        .inputRange(-1, 1)
        .guardPrime(false);
  }

  private static CkksCiphertext program(CkksEvaluator on, CkksCiphertext x) {
    return on.multiply(on.rotate(x, 1), x);
  }

  /** It compares copies: a ciphertext whose polynomials were taken is no longer kept on a device. */
  private static void assertSameBits(CkksCiphertext expected, CkksCiphertext actual) {
    assertEquals(HOST.negate(expected).polynomials(), HOST.negate(actual).polynomials());
  }

  /** A rehearsal counts the dispatches, but has none run. */
  @Test
  void aMultiplyAndARotationTakeTenDispatchesAtFullSize() {
    Ckks ckks = Ckks.of(parameters(65536).depth(23).limbsPerDigit(6).build());
    SecretKey secret = ckks.newSecretKey();
    EvaluationKeys keys =
        secret.evaluationKeys(KeyRequest.multiplication().and(KeyRequest.rotations(1)));
    CkksCiphertext x = ckks.encrypt(new double[] {1}, secret);
    Settings usual = Settings.of("");
    var rehearsal = new Settings(driver, "", usual.most(), usual.cache(), true);
    try (Device device = Device.open(rehearsal, List.of(Arithmetic.INTEGERS))) {
      CkksEvaluator on = ckks.evaluator(keys, device);
      CkksCiphertext unknown = program(on, x);
      for (Runnable step : List.<Runnable>of(() -> on.multiply(x, x), () -> on.rotate(x, 1))) {
        step.run();
        Profile profile = device.profile(step);
        assertEquals(List.of(10, 0), List.of(profile.dispatches(), profile.transfers()));
      }
      assertThrows(DeviceException.class, () -> ckks.decrypt(unknown, secret));
    }
  }

  @Test
  void aWarmBootstrapCopiesNothingAndNeverWaitsEvenOnANewEvaluator() {
    try (Device device = Needs.device()) {
      CkksCiphertext first = CKKS.evaluator(KEYS, device).bootstrap(X);
      List<CkksCiphertext> second = new ArrayList<>();
      Profile profile =
          device.profile(() -> second.add(CKKS.evaluator(KEYS, device).bootstrap(X)));
      assertEquals(List.of(0, 0), List.of(profile.transfers(), profile.waits()));
      assertTrue(profile.dispatches() > 20 * profile.submissions(), profile::toString);
      assertTrue(profile.kernels().get("hoisted key product").toNanos() > 0, profile::toString);
      assertSameBits(HOST.bootstrap(X), first);
      assertSameBits(first, second.get(0));
    }
  }

  @Test
  void aFullDeviceSendsItsOldestValuesToTheHostAndGoesOn() {
    try (Device device = Needs.device(driver, SMALL)) {
      CkksEvaluator on = CKKS.evaluator(KEYS, device);
      List<CkksCiphertext> kept = Stream.iterate(X, on::negate).limit(201).toList();
      Profile last = device.profile(() -> on.negate(kept.get(200)));
      Profile first = device.profile(() -> on.negate(kept.get(1)));
      assertTrue(first.transfers() > last.transfers(), first + " and " + last);
      assertSameBits(HOST.bootstrap(X), on.bootstrap(kept.get(100)));
      assertSameBits(HOST.negate(X), on.negate(kept.get(2)));
      assertSameBits(X, kept.get(200));
    }
  }

  @Test
  void garbageIsFreedAndNotCopied() {
    try (Device device = Needs.device(driver, SMALL)) {
      CkksEvaluator on = CKKS.evaluator(KEYS, device);
      on.negate(X);
      Profile profile = device.profile(() -> IntStream.range(0, 400).forEach(i -> on.negate(X)));
      assertEquals(0, profile.transfers());
      assertTrue(profile.submissions() < 10, profile::toString);
    }
  }

  @Test
  void aJobThatCannotFitIsRefusedBeforeItStarts() {
    for (Limits limits :
        List.of(new Limits(1 << 18, 1 << 20, 1), new Limits(1 << 30, 1 << 14, 1))) {
      try (Device device = Needs.device(driver, limits)) {
        driver.calls.clear();
        var e = assertThrows(DeviceException.class, () -> CKKS.evaluator(KEYS, device));
        assertEquals(DeviceException.Reason.OUT_OF_MEMORY, e.reason());
        assertTrue(e.getMessage().contains("with these parameters needs"), e::getMessage);
        assertEquals(List.of(), driver.calls);
      }
    }
  }

  @Test
  void digitsAndKeysMayFillSeveralBuffers() {
    Ckks ckks = Ckks.of(parameters(N).depth(9).limbsPerDigit(1).build());
    SecretKey secret = ckks.newSecretKey();
    double[][] entries = new double[N / 2][N / 2];
    Stream.of(entries).forEach(row -> Arrays.fill(row, 1.0 / N));
    CkksMatrix matrix = CkksMatrix.of(ckks.parameters(), entries);
    EvaluationKeys keys = secret.evaluationKeys(
        KeyRequest.multiplication().and(KeyRequest.rotations(1)).and(matrix.keyRequest()));
    CkksCiphertext x = ckks.encrypt(new double[] {0.5, -0.25, 1}, secret);
    try (Device device = Needs.device(driver, new Limits(1 << 30, 21 << 10, 65535))) {
      CkksEvaluator on = ckks.evaluator(keys, device), host = ckks.evaluator(keys);
      assertEquals(
          host.multiply(matrix, program(host, x)).polynomials(),
          on.multiply(matrix, program(on, x)).polynomials());
    }
  }

  @Test
  void aCiphertextOutlivesItsDeviceAndMovesBetweenDevices() {
    CkksCiphertext y, z;
    CkksEvaluator on;
    try (Device device = Needs.device()) {
      on = CKKS.evaluator(KEYS, device);
      y = program(on, X);
      try (Accelerator other = Accelerator.open()) {
        z = program(CKKS.evaluator(KEYS, other), y);
      }
      z = on.add(z, HOST.negate(on.negate(z)));
    }
    CkksCiphertext expected = program(HOST, program(HOST, X));
    assertSameBits(HOST.add(expected, expected), z);
    assertSameBits(program(HOST, X), y);
    assertThrows(IllegalStateException.class, () -> on.negate(X));
  }

  @Test
  void aCiphertextOfALostDeviceSaysSo() {
    CkksCiphertext y;
    try (Device device = Needs.device(driver, Limits.WIDEST)) {
      y = CKKS.evaluator(KEYS, device).negate(X);
      driver.answer("vkQueueSubmit", WatchedDriver.DEVICE_LOST, 1);
    }
    var e = assertThrows(IllegalStateException.class, () -> CKKS.decrypt(y, SECRET));
    assertTrue(e.getMessage().contains("its device failed"), e::getMessage);
  }

  @Test
  void whatAUserWritesIntoACiphertextReachesTheDevice() {
    try (Device device = Needs.device()) {
      CkksEvaluator on = CKKS.evaluator(KEYS, device);
      for (CkksCiphertext x : List.of(on.negate(X), HOST.negate(X))) {
        on.negate(x);
        List<NttPoly> parts = x.polynomials();
        on.negate(x);
        parts.forEach(part -> part.negate(part));
        assertSameBits(HOST.negate(X), on.negate(x));
      }
    }
  }

  @Test
  void threadsMayShareAnEvaluatorWhileValuesComeAndGo() {
    CkksCiphertext expected = program(HOST, X);
    try (Device device = Needs.device(driver, SMALL)) {
      CkksEvaluator on = CKKS.evaluator(KEYS, device);
      List<CkksCiphertext> results =
          IntStream.range(0, 128).parallel().mapToObj(i -> program(on, X)).toList();
      results.parallelStream()
          .forEach(y -> assertArrayEquals(CKKS.decrypt(expected, SECRET), CKKS.decrypt(y, SECRET)));
    }
  }

  @Test
  void plaintextsAreWipedAndCiphertextsAreNot() {
    List<Integer> fills = new ArrayList<>();
    for (boolean plain : List.of(false, true)) {
      try (Device device = Needs.device(driver, Limits.WIDEST)) {
        driver.calls.clear();
        CkksEvaluator on = CKKS.evaluator(KEYS, device);
        on.negate(plain ? on.add(X, CKKS.encode(new double[] {0.5})) : X);
      }
      fills.add(driver.count("vkCmdFillBuffer"));
    }
    // The first is of the tables, which hold a user's scalars.
    assertEquals(List.of(1, 2), fills);
  }

  @Test
  void aBatchOfLookupsTakesFourDispatchesAndItsKeyIsSentOnce() {
    Tfhe tfhe = Tfhe.of(TfheParameters.UINT4.withInsecureSizes(8, 256));
    TfheSecretKey secret = tfhe.newSecretKey();
    TfheEvaluationKeys keys = secret.evaluationKeys();
    List<TfheCiphertext> batch =
        IntStream.range(0, 530).mapToObj(i -> tfhe.encrypt(i % 16, secret)).toList();
    LookupTable square = tfhe.table(m -> m * m % 16);
    try (Device device = Needs.device()) {
      assertEquals(
          IntStream.range(0, 530).mapToObj(i -> i * i % 16).toList(),
          tfhe.evaluator(keys, device).bootstrap(batch, square).stream()
              .map(x -> tfhe.decrypt(x, secret))
              .toList());
      Profile profile = device.profile(
          () -> tfhe.evaluator(keys, device).bootstrap(batch.subList(0, 100), square));
      assertEquals(List.of(4, 4), List.of(profile.dispatches(), profile.transfers()));
    }
  }
}
