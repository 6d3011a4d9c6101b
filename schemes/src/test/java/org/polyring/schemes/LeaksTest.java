package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.EngineUnderTest.ENGINE;

import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerEvaluator;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.integer.IntegerScheme;

/** Two runs that differ only in secret or flooded values differ in no field in the clear. */
class LeaksTest {
  private static final KeyRequest KEYS = KeyRequest.multiplication().and(KeyRequest.sums());

  /** All that precedes the polynomials, with the length of the whole. */
  private static List<Object> fields(Ciphertext x) {
    byte[] bytes = Fixtures.bytes(x::writeTo);
    return List.of(
        bytes.length,
        ByteBuffer.wrap(bytes, 0, 8 + ByteBuffer.wrap(bytes).getChar(6)),
        x.noise(),
        x.range());
  }

  @Test
  void ckksTellsNothingOfInputsAndLittleOfOperands() {
    Ckks ckks = Ckks.of(CkksParameters.builder()
        .insecureDegree(64)
        .depth(3)
        .scaleBits(55)
        .inputRange(-1, 1)
        .build());
    SecretKey secret = ckks.newSecretKey();
    CkksEvaluator on = ckks.evaluator(secret.evaluationKeys(KEYS), ENGINE);
    BiFunction<Double, Double, CkksCiphertext> run = (input, k) -> {
      CkksCiphertext x = ckks.encrypt(new double[] {input, -input}, secret.publicKey());
      CkksCiphertext y = on.evaluate(Chebyshev.of(-1, 1, 0, k), x);
      y = on.multiply(CkksMatrix.of(ckks.parameters(), new double[][] {{k}}), on.add(y, k));
      return on.sumSlots(on.add(on.multiply(y, k), new double[] {k, 0.1}));
    };
    assertEquals(fields(run.apply(0.0, 0.7312345)), fields(run.apply(1.0, 0.7312345)));
    assertEquals(fields(run.apply(0.5, 0.7312345)), fields(run.apply(0.5, -0.6)));
    assertNotEquals(fields(run.apply(0.5, 0.7)), fields(run.apply(0.5, 9.1)));

    CkksCiphertext small = on.flood(run.apply(0.5, 0.001), secret.publicKey(), 10);
    CkksCiphertext large = on.flood(run.apply(0.5, 9.1), secret.publicKey(), 10);
    assertEquals(fields(small), fields(large));
    assertEquals(9.1 * 9.1 * 1.5 * 9.1 + 9.2, ckks.decrypt(large, secret)[0], 0.03);
    assertEquals(8, large.precisionBits(), 0.1);
    assertEquals(
        20, on.flood(run.apply(0.5, 0.7), secret.publicKey(), 10, 20).precisionBits(), 0.1);
  }

  static Stream<IntegerParameters> integers() {
    return Stream.of(
        BgvParameters.builder().insecureDegree(256).reserveBits(46).build(),
        BfvParameters.builder().insecureDegree(256).reserveBits(46).build(),
        BgvParameters.builder()
            .insecureDegree(256)
            .reserveBits(46)
            .plaintextModulus(65537)
            .build());
  }

  @ParameterizedTest
  @MethodSource("integers")
  void integersTellNothingOfInputsAndLittleOfOperands(IntegerParameters parameters) {
    check(parameters.scheme());
  }

  private static <C extends IntegerCiphertext> void check(IntegerScheme<C> scheme) {
    SecretKey secret = scheme.newSecretKey();
    IntegerEvaluator<C> on = scheme.evaluator();
    BiFunction<Integer, Integer, C> run = (input, k) ->
        on.add(on.multiply(scheme.encrypt(new long[] {input}, secret.publicKey()), k), k);
    assertEquals(fields(run.apply(0, 77)), fields(run.apply(-256, 77)));
    assertEquals(fields(run.apply(3, 77)), fields(run.apply(3, -120)));
    assertEquals(fields(run.apply(3, 0)), fields(run.apply(3, 1)));

    C small = on.flood(run.apply(3, 0), secret.publicKey(), 40);
    C large = on.flood(run.apply(3, 9000), secret.publicKey(), 40);
    assertEquals(fields(small), fields(large));
    assertEquals(36_000, scheme.decrypt(large, secret)[0]);
    // The key's owner can measure the noise itself, too.
    assertEquals(
        scheme.measureNoiseBudget(small, secret), scheme.measureNoiseBudget(large, secret), 1.5);
  }

  @Test
  void aCloseThatOvertakesACallGivesTheRightResultOrNone() throws Exception {
    Ckks ckks = Fixtures.ckks(1024, 1);
    SecretKey owner = ckks.newSecretKey();
    byte[] stored = Fixtures.bytes(owner::writeTo);
    CkksCiphertext x = ckks.encrypt(new double[] {7}, owner);
    List<Function<SecretKey, CkksCiphertext>> calls = List.of(
        key -> ckks.encrypt(new double[] {7}, key),
        key -> ckks.encrypt(new double[] {7}, key.publicKey()),
        key -> ckks.encrypt(Arrays.copyOf(ckks.decrypt(x, key), 1), owner),
        key ->
            ckks.evaluator(key.evaluationKeys(KeyRequest.conjugation()), ENGINE).conjugate(x),
        key -> Arrays.equals(stored, Fixtures.bytes(key::writeTo))
            ? x
            : ckks.evaluator().negate(x));
    int ended = 0;
    for (int race = 0; race < 500; race++) {
      SecretKey key = ckks.readSecretKey(new ByteArrayInputStream(stored));
      Thread closer = new Thread(key::close);
      closer.start();
      try {
        assertEquals(7, ckks.decrypt(calls.get(race % calls.size()).apply(key), owner)[0], 1e-5);
        ended++;
      } catch (IllegalStateException closed) {
        assertEquals("the secret key is closed", closed.getMessage());
      }
      closer.join();
    }
    assertTrue(ended > 0);
  }
}
