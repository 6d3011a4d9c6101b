package org.polyring.seal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.polyring.seal.Request.Part.PARAMETERS;
import static org.polyring.seal.Request.Part.SECRET;
import static org.polyring.seal.Request.Part.X;
import static org.polyring.seal.Request.TINY;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;

/** What node-seal wrote means here what it means there. */
class MeaningTest {
  private static final double ERROR = 1e-5;

  @ParameterizedTest
  @MethodSource("org.polyring.seal.Request#fixtures")
  void anAnswerHoldsWhatTheClientExpects(Request request) throws IOException {
    checkAnswer(Server.of(request));
  }

  private static <C extends Ciphertext> void checkAnswer(Server<C> server) throws IOException {
    var out = new ByteArrayOutputStream();
    server.answer(out);
    InputStream in = new ByteArrayInputStream(out.toByteArray());
    Request request = server.request();
    SealScheme<C> seal = server.seal();
    SecretKey secret = seal.readSecretKey(request.open(SECRET));
    Map<String, double[]> expected = request.expected();

    assertEquals(
        seal.scheme().parameters(), request.parameters(in, TINY).scheme().parameters());
    PublicKey key = seal.readPublicKey(in);
    Evaluator<C, ?> on = seal.scheme().evaluator(seal.readKeys(in, in));
    C x = seal.readCiphertext(in, -9, 9);
    var again = new Programs<>(on, key, x, x, x);
    for (String name : List.of("square", "right", "rerandomized")) {
      assertArrayEquals(
          expected.get(name),
          Programs.doubles(seal.scheme().decrypt(again.run(name), secret)),
          ERROR,
          name);
    }

    int slots = seal.scheme().parameters().slotCount();
    for (String name : expected.keySet()) {
      C result = seal.readCiphertext(in, slots, -1000, 1000, x.noise());
      assertArrayEquals(
          expected.get(name), Programs.doubles(seal.scheme().decrypt(result, secret)), ERROR, name);
    }
    assertEquals(-1, in.read());
  }

  @ParameterizedTest
  @ValueSource(strings = {"ckks", "bfv", "bgv"})
  void aDryRunHasTheClientsSlots(String scheme) throws IOException {
    Request request = Request.fixture(scheme + "-16-none-seeded");
    checkDryRun(request.parameters(TINY).scheme(), request.expected());
  }

  private static <C extends Ciphertext, V> void checkDryRun(
      Scheme<C, V> scheme, Map<String, double[]> expected) {
    DryRun<C, V> dry = scheme.dryRun();
    C x = dry.encrypt(Programs.encode(scheme, expected.get("x")).inputRange(-9, 9));
    var programs =
        new Programs<>(scheme.evaluator(dry), scheme.newSecretKey().publicKey(), x, x, x);
    for (String name : List.of("left", "composed", "hoisted", "conjugate", "matrix", "diagonals")) {
      assertArrayEquals(
          expected.get(name), Programs.doubles(dry.decrypt(programs.run(name))), ERROR, name);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ckks", "bfv", "bgv"})
  void aFloodedResultIsWritten(String scheme) throws IOException {
    checkFlooded(Server.of(Request.fixture(scheme + "-16-none-seeded")));
  }

  private static <C extends Ciphertext> void checkFlooded(Server<C> server) throws IOException {
    Programs<C> programs = server.programs();
    SealScheme<C> seal = server.seal();
    var out = new ByteArrayOutputStream();
    seal.write(programs.on().flood(programs.run("square"), programs.key(), 10), out);
    C result = seal.readCiphertext(new ByteArrayInputStream(out.toByteArray()), 0, 100);
    SecretKey secret = seal.readSecretKey(server.request().open(SECRET));
    assertArrayEquals(
        server.request().expected().get("square"),
        Programs.doubles(seal.scheme().decrypt(result, secret)),
        0.05);
  }

  @Test
  void aComplexConstantOnADiagonalIsTheSameInEachSlot() throws IOException {
    Request request = Request.fixture("ckks-16-none-seeded");
    var seal = (SealCkks) request.parameters(TINY);
    Ckks ckks = seal.scheme();
    var timesI = CkksMatrix.ofDiagonals(
        ckks.parameters(), new int[] {0}, new double[][] {{0}}, new double[][] {{1}});
    CkksCiphertext product =
        ckks.evaluator().multiply(timesI, seal.readCiphertext(request.open(X), -9, 9));
    assertArrayEquals(
        request.expected().get("x"),
        ckks.decryptComplex(product, seal.readSecretKey(request.open(SECRET)))[1],
        ERROR);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aSeedExpandsAsInSeal(int generator) throws Exception {
    byte[] bytes = Files.readAllBytes(Request.FIXTURES.resolve("seed.bin"));
    bytes[bytes.length - 65] = (byte) generator;
    var in = new ByteArrayInputStream(bytes);
    SealCkks seal = SealCkks.readParameters(in, TINY);
    var out = new ByteArrayOutputStream();
    seal.write(seal.readCiphertext(in, 0, 1), out);
    assertEquals(
        Files.readAllLines(Request.FIXTURES.resolve("seed.sha256")).get(generator - 1),
        HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(out.toByteArray())));
  }

  /** These are SEAL's default primes at degree 4096, with which its clients can multiply once. */
  @Test
  void primesOfOneSizeKeepTheirLastLevel() throws IOException {
    SealCkks seal = SealCkks.of(16, new int[] {36, 36, 37}, TINY);
    Ckks ckks = seal.scheme();
    SecretKey secret = ckks.newSecretKey();
    CkksCiphertext x =
        ckks.encrypt(ckks.encode(new double[] {3}).inputRange(-4, 4), 1, 0x1p30, secret);
    var out = new ByteArrayOutputStream();
    seal.write(
        ckks.evaluator(secret.evaluationKeys(KeyRequest.multiplication())).multiply(x, x), out);
    CkksCiphertext square = seal.forClient(secret.fingerprint())
        .readCiphertext(new ByteArrayInputStream(out.toByteArray()), 0, 16);
    assertEquals(9, ckks.decrypt(square, secret)[0], 1e-4);
  }

  @Test
  void chosenParametersAreThoseThatSealChooses() throws IOException {
    var out = new ByteArrayOutputStream();
    SealCkks.of(16, new int[] {60, 40, 40, 60}, TINY).writeParameters(out);
    assertArrayEquals(Request.fixture("ckks-16-none-seeded").bytes(PARAMETERS), out.toByteArray());
  }

  @Test
  void theSchemesOwnFormatKeepsSealsOrderAndKeys() throws IOException {
    Request request = Request.fixture("bgv-16-none-seeded");
    var seal = (SealBgv) request.parameters(TINY);
    Programs<BgvCiphertext> programs = new Server<>(request, seal).programs();
    var out = new ByteArrayOutputStream();
    seal.scheme().parameters().writeTo(out);
    programs.on().keys().writeTo(out);
    programs.key().writeTo(out);
    programs.x().writeTo(out);

    var in = new ByteArrayInputStream(out.toByteArray());
    var bgv = BgvParameters.readInsecure(in).scheme();
    var on = bgv.evaluator(bgv.readEvaluationKeys(in));
    PublicKey key = bgv.readPublicKey(in);
    BgvCiphertext result = on.rerandomize(on.rotate(bgv.readCiphertext(in), 43), key);
    assertArrayEquals(
        request.expected().get("composed"),
        Programs.doubles(bgv.decrypt(result, seal.readSecretKey(request.open(SECRET)))));
  }

  @Test
  void theOrderOfSlotsIsPartOfTheFingerprint() {
    CkksParameters seal = SealCkks.of(16, new int[] {60, 40, 60}, TINY).scheme().parameters();
    CkksParameters usual = CkksParameters.builder()
        .insecureDegree(16)
        .guardPrime(false)
        .primes(seal.primes())
        .specialPrimes(seal.specialPrimes())
        .build();
    assertEquals(seal.explain(), usual.explain());
    assertNotEquals(seal.fingerprint(), usual.fingerprint());
  }

  @Test
  void aModulusWithoutSlotsCarriesCoefficients() throws IOException {
    SealBfv seal = SealBfv.of(16, new int[] {50, 50}, 1024, TINY.modular());
    SecretKey secret = seal.scheme().newSecretKey();
    var out = new ByteArrayOutputStream();
    seal.writeSeeded(seal.scheme().encodeCoefficients(1000, 1), secret, out);
    var x = seal.forClient(secret.fingerprint())
        .readCiphertext(new ByteArrayInputStream(out.toByteArray()), 0, 0);
    long[] product = seal.scheme()
        .decryptCoefficients(
            seal.scheme().evaluator().multiply(x, seal.scheme().encodeCoefficients(0, 2)), secret);
    assertArrayEquals(new long[] {0, 976, 2, 0}, Arrays.copyOf(product, 4));
  }
}
