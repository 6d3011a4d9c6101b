package org.polyring.seal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.seal.Request.Part.GALOIS;
import static org.polyring.seal.Request.Part.PARAMETERS;
import static org.polyring.seal.Request.Part.PUBLIC;
import static org.polyring.seal.Request.Part.RELINEARIZATION;
import static org.polyring.seal.Request.Part.SECRET;
import static org.polyring.seal.Request.Part.X;
import static org.polyring.seal.Request.TINY;
import static org.polyring.seal.SealOptions.DEFAULT;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Range;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvCiphertext;
import org.polyring.schemes.bfv.BfvEvaluator;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;

/** What would be wrong or weak is refused, and the advice works. */
class RefusalTest {
  private final Request ckks = Request.fixture("ckks-16-none-seeded");
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  static void assertRefused(Class<? extends RuntimeException> type, String words, Executable call) {
    String message = assertThrows(type, call).getMessage();
    assertTrue(message.contains(words), message);
  }

  static void assertRefused(String words, Executable call) {
    assertRefused(IllegalArgumentException.class, words, call);
  }

  @Test
  void the2018TableTakesACallThatNamesIt() {
    int[] sealsDefault = {43, 43, 44, 44, 44},
        more = {43, 44, 44, 44, 44},
        fewer = {42, 43, 43, 43, 43};
    assertRefused("allow2018Table()", () -> SealBfv.of(8192, sealsDefault, 65537, DEFAULT));
    assertEquals(
        0,
        SealBfv.of(8192, sealsDefault, 65537, DEFAULT.allow2018Table())
            .scheme()
            .parameters()
            .securityBits());
    assertRefused("219 bits", () -> SealBfv.of(8192, more, 65537, DEFAULT.allow2018Table()));
    assertEquals(
        128, SealBfv.of(8192, fewer, 65537, DEFAULT).scheme().parameters().securityBits());
    assertRefused("allows 0 at degree 16", () -> ckks.parameters(DEFAULT.allow2018Table()));
  }

  @Test
  void parametersThatCannotServeAreRefused() {
    assertRefused("for CKKS, not BGV", () -> SealBgv.readParameters(ckks.open(PARAMETERS), TINY));
    assertRefused(
        "the last serves keys alone", () -> SealBfv.of(2048, new int[] {50}, 65537, DEFAULT));
    assertRefused("modular()", () -> SealBfv.of(16, new int[] {50, 50}, 1024, TINY));
    assertRefused(
        "maxBytes", () -> SealCkks.of(1 << 17, new int[] {60, 60}, DEFAULT.maxBytes(1 << 20)));
  }

  @Test
  void aCkksResultThatMayOutgrowItsModulusIsNotWritten() throws IOException {
    var seal = (SealCkks) ckks.parameters(TINY);
    CkksEvaluator on =
        seal.scheme().evaluator(seal.readRelinearizationKeys(ckks.open(RELINEARIZATION)));
    CkksCiphertext x = seal.readCiphertext(ckks.open(X), -100, 100);
    CkksCiphertext fourth = on.multiply(on.multiply(x, x), on.multiply(x, x));
    assertRefused(NoiseException.class, "outgrown the modulus", () -> seal.write(fourth, out));
    assertEquals(0, out.size());
    seal.write(on.assume(fourth, 0, 6561), out);
    assertTrue(out.size() > 0);
  }

  @Test
  void aCkksResultThatItsErrorMayDrownIsNotWritten() throws IOException {
    var seal = (SealCkks) ckks.parameters(TINY);
    CkksCiphertext x = seal.readCiphertext(ckks.open(X), -9, 9);
    CkksCiphertext noisy = seal.readCiphertext(ckks.open(X), 8, -9, 9, x.noise().shift(38));
    assertRefused(NoiseException.class, "drowned", () -> seal.write(noisy, out));
  }

  @Test
  void theAdviceForCkksNamesWhatTheClientCanChange() throws IOException {
    var seal = (SealCkks) ckks.parameters(TINY);
    CkksEvaluator on = seal.scheme().evaluator();
    PublicKey key = seal.readPublicKey(ckks.open(PUBLIC));
    CkksCiphertext x = seal.readCiphertext(ckks.open(X), -9, 9), last = on.toLevel(x, 0);
    assertRefused(NoiseException.class, "client add a prime", () -> on.multiply(last, 0.5));
    assertRefused(NoiseException.class, "client raise its scale", () -> on.flood(x, key, 35));
    assertRefused("enlarge the first", () -> on.add(last, 1e9));
    assertRefused("client raise its degree", () -> on.add(x, new double[9]));
  }

  @Test
  void theAdviceForIntegersNamesWhatTheClientCanChange() {
    Bfv bfv = SealBfv.of(16, new int[] {24, 50}, 97, TINY.modular()).scheme();
    SecretKey secret = bfv.newSecretKey();
    BfvEvaluator on = bfv.evaluator(secret.evaluationKeys(KeyRequest.multiplication()));
    BfvCiphertext x = bfv.encrypt(new long[] {1}, secret.publicKey());
    assertRefused(
        NoiseException.class, "client add a prime", () -> on.multiply(x, on.multiply(x, x)));
    assertRefused(
        NoiseException.class, "client add a prime", () -> on.flood(x, secret.publicKey(), 40));
  }

  @Test
  void theRangeOfAllSlotsHoldsSealsPadding() throws IOException {
    SealScheme<?> seal = ckks.parameters(TINY);
    assertEquals(new Range(0, 80), seal.readCiphertext(ckks.open(X), 18, 80).range());
    assertEquals(new Range(18, 80), seal.readCiphertext(ckks.open(X), 3, 18, 80).range());
  }

  @Test
  void integersWrapOnlyForThoseWhoAsk() throws IOException {
    Request request = Request.fixture("bfv-16-none-seeded");
    var exact = (SealBfv) request.parameters(TINY);
    BfvCiphertext x = exact.readCiphertext(request.open(X), -9, 9);
    assertRefused(
        NoiseException.class, "modular()", () -> exact.scheme().evaluator().multiply(x, 1_000_000));

    var modular = (SealBfv) request.parameters(TINY.modular());
    BfvCiphertext product = modular
        .scheme()
        .evaluator()
        .multiply(modular.readCiphertext(request.open(X), -9, 9), 1_000_000);
    assertEquals(
        Math.floorMod(-9_000_000, modular.scheme().parameters().plaintextModulus()),
        modular.scheme().decrypt(product, modular.readSecretKey(request.open(SECRET)))[0]);
  }

  @Test
  void theObjectsOfTwoClientsDoNotMix() throws IOException {
    var one = (SealCkks) ckks.parameters(TINY);
    var other = (SealCkks) ckks.parameters(TINY);
    CkksEvaluator on = one.scheme().evaluator(one.readGaloisKeys(ckks.open(GALOIS)));
    CkksCiphertext x = other.readCiphertext(ckks.open(X), -9, 9);
    assertRefused("different secret keys", () -> on.rotate(x, 1));
    assertRefused("would mix with every client's", () -> other.forClient(0));
    CkksCiphertext named =
        other.forClient(on.keys().fingerprint()).readCiphertext(ckks.open(X), -9, 9);
    assertArrayEquals(
        ckks.expected().get("left"),
        one.scheme().decrypt(on.rotate(named, 1), one.readSecretKey(ckks.open(SECRET))),
        1e-5);
  }

  @Test
  void aRotationThatTheKeysDoNotMakeUpIsRefused() {
    SealCkks seal = SealCkks.of(32, new int[] {60, 40, 60}, TINY);
    SecretKey secret = seal.scheme().newSecretKey();
    CkksCiphertext x = seal.scheme().encrypt(new double[] {1}, secret);
    CkksEvaluator on = seal.scheme().evaluator(secret.evaluationKeys(KeyRequest.rotations(4)));
    assertRefused("rotations(3)", () -> on.rotate(x, 3));
  }

  @Test
  void keysThatSealCannotUseAreNotWritten() {
    SealBgv bgv = SealBgv.of(16, new int[] {50, 50, 50}, 97, TINY);
    var own = bgv.scheme().newSecretKey().evaluationKeys(KeyRequest.multiplication());
    assertRefused("writeSeededRelinearizationKeys", () -> bgv.writeRelinearizationKeys(own, out));
    SealBfv bfv = SealBfv.of(16, new int[] {50, 50, 50}, 97, TINY);
    var low = bfv.scheme().newSecretKey().evaluationKeys(KeyRequest.rotations(1).atLevel(0));
    assertRefused("atLevel", () -> bfv.writeGaloisKeys(low, out));
    assertEquals(0, out.size());
  }
}
