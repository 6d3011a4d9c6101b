package org.polyring.integration.stored;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.integration.stored.Sample.Form;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Committee;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Range;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Share;
import org.polyring.schemes.ckks.CkksBootstrapper;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.integer.IntegerCiphertext;

/** Today's BGV, BFV and CKKS compute on what release b13eed8 stored, and mix it with their own. */
class StoredSchemesTest {
  private static final KeyRequest BASIC = KeyRequest.multiplication().and(KeyRequest.rotations(1));

  private static Stream<Sample> samples(String... folders) {
    return Stream.of(folders)
        .flatMap(folder -> Stream.of(Form.values()).map(form -> new Sample(folder, form)));
  }

  static Stream<StoredScheme<?, ?>> toys() {
    return samples("bgv", "bfv", "ckks", "ckks-few-slots").map(StoredScheme::open);
  }

  static Stream<StoredScheme<?, ?>> integers() {
    return samples("bgv", "bfv").map(StoredScheme::open);
  }

  static Stream<StoredScheme<?, ?>> committees() {
    return samples("bgv-committee", "bfv-committee", "ckks-committee").map(StoredScheme::open);
  }

  static Stream<StoredScheme<?, ?>> secure() {
    return samples("bgv-secure", "bfv-secure", "ckks-secure").map(StoredScheme::open);
  }

  static Stream<StoredScheme.Reals> bootstraps() {
    return samples("ckks-bootstrap", "ckks-bootstrap-few-slots").map(StoredScheme::ckks);
  }

  @ParameterizedTest
  @MethodSource({"toys", "committees", "secure", "bootstraps"})
  void bothFormsGiveTheSameParameters(StoredScheme<?, ?> stored) {
    var serialized = new Sample(stored.sample.folder(), Form.SERIALIZED);
    assertEquals(
        serialized.deserialized("parameters", RlweParameters.class),
        stored.scheme().parameters());
  }

  @ParameterizedTest
  @MethodSource("toys")
  <C extends Ciphertext, V> void eachCiphertextIsAnOperand(StoredScheme<C, V> stored) {
    Evaluator<C, V> on = stored.scheme().evaluator(stored.keys("evaluation-keys"));
    double[] x = Inputs.x(on.parameters());
    double[] y = Inputs.y(on.parameters());
    C b = stored.ciphertext("y");
    for (String name : List.of("x", "trivial", "flooded")) {
      stored.assertHolds(times(x, y), on.multiply(stored.ciphertext(name), b));
    }
    C tensor = stored.ciphertext("unrelinearized");
    for (C product :
        List.of(on.steps().relinearize(tensor, tensor), stored.ciphertext("product"))) {
      stored.assertHolds(times(times(x, y), y), stored.vouchedFor(on.multiply(product, b)));
    }
    stored.assertHolds(rotated(x, on.parameters()), on.rotate(stored.ciphertext("lowest"), 1));
  }

  @ParameterizedTest
  @MethodSource("toys")
  <C extends Ciphertext, V> void oldKeysServeNewCiphertexts(StoredScheme<C, V> stored) {
    Scheme<C, V> scheme = stored.scheme();
    double[] x = Inputs.x(scheme.parameters());
    double[] y = Inputs.y(scheme.parameters());
    C product = scheme
        .evaluator(stored.keys("evaluation-keys"))
        .multiply(
            scheme.encrypt(stored.vector(x), stored.publicKey()),
            scheme.encrypt(stored.vector(y), stored.secretKey()));
    stored.assertHolds(times(x, y), product);
    stored.assertHolds(
        rotated(times(x, y), scheme.parameters()),
        scheme.evaluator(stored.keys("lower-keys")).rotate(stored.ciphertext("product"), 1));
  }

  @ParameterizedTest
  @MethodSource({"toys", "secure"})
  <C extends Ciphertext, V> void anOldSecretMakesNewKeys(StoredScheme<C, V> stored) {
    Scheme<C, V> scheme = stored.scheme();
    SecretKey secret = stored.secretKey();
    double[] x = Inputs.x(scheme.parameters());
    double[] y = Inputs.y(scheme.parameters());
    Evaluator<C, V> on = scheme.evaluator(secret.evaluationKeys(BASIC));
    C product = on.multiply(
        stored.sample.bytes("x", scheme::readCiphertext),
        scheme.encrypt(stored.vector(y), secret.publicKey()));
    stored.assertHolds(
        rotated(times(x, y), scheme.parameters()), on.rotate(stored.vouchedFor(product), 1));
    assertEquals(stored.sample.isSecure() ? 128 : 0, scheme.parameters().securityBits());
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void complexSlotsAreConjugated(Form form) {
    StoredScheme.Reals stored = StoredScheme.ckks(new Sample("ckks", form));
    CkksEvaluator on = stored.scheme().evaluator(stored.keys("evaluation-keys"));
    double[][] parts = stored.decrypt(on.negate(on.conjugate(stored.ciphertext("complex"))));
    assertArrayEquals(
        Arrays.stream(Inputs.x(on.parameters())).map(v -> -v).toArray(), parts[0], 1e-6);
    assertArrayEquals(Inputs.y(on.parameters()), parts[1], 1e-6);
  }

  @ParameterizedTest
  @MethodSource("integers")
  <C extends IntegerCiphertext> void coefficientsAreSquared(StoredScheme.Integers<C> stored) {
    C c = stored.ciphertext("coefficients");
    C square = stored.scheme().evaluator(stored.keys("evaluation-keys")).multiply(c, c);
    assertArrayEquals(
        Arrays.copyOf(new long[] {1, 4, 10, 12, 9}, c.parameters().degree()),
        stored.scheme().decryptCoefficients(square, stored.secretKey()));
  }

  @ParameterizedTest
  @MethodSource("committees")
  <C extends Ciphertext, V> void oldSharesDecrypt(StoredScheme<C, V> stored) {
    stored.assertHolds(
        Inputs.x(stored.scheme().parameters()),
        stored.ciphertext("x"),
        stored.shares("decryption-share"));
  }

  @ParameterizedTest
  @MethodSource("committees")
  <C extends Ciphertext, V> void oldSharesMakeTheCommitteesKeys(StoredScheme<C, V> stored) {
    Scheme<C, V> scheme = stored.scheme();
    double[] x = Inputs.x(scheme.parameters());
    double[] y = Inputs.y(scheme.parameters());
    Committee committee = scheme.committee(Inputs.committeeSeed(), BASIC);
    List<Share> first = stored.shares("first-share");
    Evaluator<C, V> on =
        scheme.evaluator(committee.evaluationKeys(first, stored.shares("second-share")));
    C b = scheme.encrypt(stored.vector(y), committee.publicKey(first));
    C result = on.rotate(stored.vouchedFor(on.multiply(stored.ciphertext("x"), b)), 1);
    List<Share> consent = List.of(
        scheme.decryptionShare(result, stored.secretKey("secret-key-0"), 15),
        scheme.decryptionShare(result, stored.secretKey("secret-key-1"), 15));
    stored.assertHolds(rotated(times(x, y), scheme.parameters()), result, consent);
  }

  @ParameterizedTest
  @MethodSource("bootstraps")
  void oldKeysBootstrap(StoredScheme.Reals stored) {
    CkksEvaluator on = stored.scheme().evaluator(stored.keys("evaluation-keys"));
    double[] x = Inputs.x(on.parameters());
    CkksCiphertext fresh = on.bootstrap(stored.vouchedFor(stored.ciphertext("x")));
    stored.assertHolds(times(x, x), on.multiply(fresh, fresh));

    CkksBootstrapper stages = on.bootstrapper();
    List<CkksCiphertext> slots = stages.coeffsToSlots(stored.ciphertext("raised"));
    stored.assertHolds(
        x, stages.slotsToCoeffs(slots.stream().map(stages::evalMod).toList()));
  }

  @ParameterizedTest
  @MethodSource("bootstraps")
  void aStepThatNeedsARangeShowsTheLineToAdd(StoredScheme.Reals stored) {
    CkksEvaluator on = stored.scheme().evaluator(stored.keys("evaluation-keys"));
    CkksCiphertext x = stored.ciphertext("x");
    assertEquals(Range.within(on.parameters().magnitudeBound()), x.range());
    String refusal = assertThrows(NoiseException.class, () -> on.bootstrap(x)).getMessage();
    assertTrue(refusal.contains("x = on.assume(x, -1.0, 1.0)"), refusal);
  }

  private static double[] times(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).toArray();
  }

  /** One step to the left. BGV and BFV turn each half on its own. */
  private static double[] rotated(double[] values, RlweParameters parameters) {
    int row = Math.min(values.length, parameters.degree() / 2);
    return IntStream.range(0, values.length)
        .mapToDouble(i -> values[i - i % row + (i + 1) % row])
        .toArray();
  }
}
