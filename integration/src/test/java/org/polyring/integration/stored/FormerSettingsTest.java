package org.polyring.integration.stored;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.ParametersBuilder;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.integer.IntegerParameters;

/** Who repeats the builder calls of release b13eed8, and meets its files, is told what opens them. */
class FormerSettingsTest {
  private static final Pattern ADVICE = Pattern.compile("add (\\S+) to them");
  private static final Pattern CALL = Pattern.compile("\\.(\\w+)\\(([^)]*)\\)");

  /** The calls with which the release wrote each folder. */
  static Stream<Arguments> calls() {
    return Stream.of(
        Arguments.of("bgv-secure", BgvParameters.builder()),
        Arguments.of("bfv-secure", BfvParameters.builder()),
        Arguments.of("ckks-secure", CkksParameters.builder()),
        Arguments.of("ckks", toyCkks().depth(4)),
        Arguments.of("ckks-bootstrap", toyCkks().bootstrapping()),
        Arguments.of("ckks-bootstrap-few-slots", toyCkks().slots(4).bootstrapping()));
  }

  private static CkksParameters.Builder toyCkks() {
    return CkksParameters.builder().insecureDegree(64);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("calls")
  void theAdviceOpensTheFiles(String folder, ParametersBuilder<?, ?> builder) {
    var sample = new Sample(folder, Sample.Form.BYTES);
    Scheme<?, ?> today = builder.build().scheme();
    String advice = advice(sample, "x", today::readCiphertext);
    assertEquals(advice, advice(sample, "secret-key", today::readSecretKey));

    CALL.matcher(advice).results().forEach(call -> follow(builder, call.group(1), call.group(2)));
    assertOpens(StoredScheme.open(sample), builder.build().scheme());
  }

  private static String advice(Sample sample, String name, Sample.Reader<?> reader) {
    String refusal = assertThrows(IllegalArgumentException.class, () -> sample.bytes(name, reader))
        .getMessage();
    Matcher advice = ADVICE.matcher(refusal);
    assertTrue(advice.find(), refusal);
    return advice.group(1);
  }

  private static void follow(ParametersBuilder<?, ?> builder, String method, String argument) {
    switch (method) {
      case "failureProbability" -> builder.failureProbability(Double.parseDouble(argument));
      case "guardPrime" ->
        ((CkksParameters.Builder) builder).guardPrime(Boolean.parseBoolean(argument));
      case "plaintextModulus" ->
        ((IntegerParameters.Builder<?, ?>) builder).plaintextModulus(Long.parseLong(argument));
      default -> throw new AssertionError("the advice names " + method);
    }
  }

  @SuppressWarnings("unchecked") // Equal parameters are of one scheme.
  private static <C extends Ciphertext, V> void assertOpens(
      StoredScheme<C, V> stored, Scheme<?, ?> rebuilt) {
    assertEquals(stored.scheme().parameters(), rebuilt.parameters());
    assertEquals(
        stored.secretKey().fingerprint(),
        stored.sample.bytes("secret-key", rebuilt::readSecretKey).fingerprint());
    stored.assertHolds(
        Inputs.x(rebuilt.parameters()), (C) stored.sample.bytes("x", rebuilt::readCiphertext));
  }
}
