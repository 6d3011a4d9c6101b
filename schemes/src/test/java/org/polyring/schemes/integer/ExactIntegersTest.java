package org.polyring.schemes.integer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.EngineUnderTest.ENGINE;
import static org.polyring.schemes.Fixtures.assertExhausted;
import static org.polyring.schemes.Fixtures.assertRefused;

import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.Fixtures;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.BgvParameters;

/** BGV and BFV for one who has named no modulus, and the inputs of one who has. */
class ExactIntegersTest {
  private static final KeyRequest KEYS = KeyRequest.multiplication().and(KeyRequest.sums());

  static Stream<Supplier<IntegerParameters.Builder<?, ?>>> builders() {
    return Stream.of(() -> BgvParameters.builder().insecureDegree(64), () -> BfvParameters.builder()
        .insecureDegree(64));
  }

  /** A scheme with its keys. */
  private static final class User<C extends IntegerCiphertext> {
    final IntegerScheme<C> scheme;
    final SecretKey secret;
    final IntegerEvaluator<C> on;

    User(IntegerScheme<C> scheme) {
      this.scheme = scheme;
      secret = scheme.newSecretKey();
      on = scheme.evaluator(secret.evaluationKeys(KEYS), ENGINE);
    }

    C encrypt(long... values) {
      return scheme.encrypt(values, secret.publicKey());
    }

    long first(C x) {
      return scheme.decrypt(x, secret)[0];
    }
  }

  private static void withUser(IntegerParameters.Builder<?, ?> builder, Consumer<User<?>> test) {
    test.accept(new User<>(builder.build().scheme()));
  }

  @ParameterizedTest
  @MethodSource("builders")
  void valuesAreSignedAndDoNotWrap(Supplier<IntegerParameters.Builder<?, ?>> builder) {
    withUser(builder.get(), ExactIntegersTest::defaults);
    withUser(builder.get().inputRange(0, 400), u -> assertEquals(120_000, product(u, 300, 400)));
    withUser(
        builder.get().depth(0).inputRange(0, 1e6), u -> assertEquals(500_000, stored(u, 500_000)));
  }

  private static <C extends IntegerCiphertext> void defaults(User<C> u) {
    assertEquals(-2, u.first(u.on.subtract(u.encrypt(3), u.encrypt(5))));
    assertEquals(-65_536, product(u, 256, -256));
    assertEquals(100_000, u.first(u.on.multiply(u.on.sumSlots(u.encrypt(100, 100)), 500)));
    assertEquals(36, u.first(u.on.sumSlots(u.on.add(u.encrypt(1, 2, 3), 10))));
    assertEquals(-24, u.first(u.on.sumSlots(u.on.subtract(u.encrypt(1, 2, 3), 10))));
    assertEquals(
        3 * 7 - 6, u.first(u.on.sumSlots(u.on.evaluate(new long[] {7, -1}, u.encrypt(1, 2, 3)))));
    assertRefused("index 0 is outside the range [-256, 256]", () -> u.encrypt(500_000));
    assertExhausted("could reach", () -> u.on.multiply(u.encrypt(1), 1L << 58));
    assertExhausted("could reach", () -> u.on.subtract(u.encrypt(1), Long.MIN_VALUE));
    assertExhausted("could reach", () -> u.on.add(u.encrypt(1), new long[] {Long.MAX_VALUE}));
    assertRefused("plaintextModulus(65537)", () -> u.scheme.encodeCoefficients(1, 2));
    assertRefused(
        "plaintextModulus(65537)",
        () -> u.on.steps().multiplyByMonomial(u.encrypt(1), 1, u.encrypt(1)));
  }

  private static <C extends IntegerCiphertext> long product(User<C> u, long a, long b) {
    return u.first(u.on.multiply(u.encrypt(a), u.encrypt(b)));
  }

  private static <C extends IntegerCiphertext> long stored(User<C> u, long a) {
    return u.first(u.encrypt(a));
  }

  @ParameterizedTest
  @MethodSource("builders")
  void theStepThatCouldWrapIsRefusedAndItsAdviceWorks(
      Supplier<IntegerParameters.Builder<?, ?>> builder) {
    withUser(
        builder.get().depth(3),
        u -> assertExhausted("inputRange(low, high)", () -> eighthPower(u, false)));
    withUser(builder.get().depth(3), u -> assertEquals(6561, eighthPower(u, true)));
    withUser(
        builder.get().depth(3).inputRange(-10, 10), u -> assertEquals(6561, eighthPower(u, false)));
    withUser(
        builder.get().depth(3).plaintextModulus(257),
        u -> assertEquals(6561 % 257, eighthPower(u, false)));
  }

  private static <C extends IntegerCiphertext> long eighthPower(User<C> u, boolean vouches) {
    C x = vouches ? u.on.assume(u.encrypt(-3), -4, 4) : u.encrypt(-3);
    for (int i = 0; i < 3; i++) {
      x = u.on.multiply(x, x);
    }
    return u.first(x);
  }

  @ParameterizedTest
  @MethodSource("builders")
  void aNamedModulusCutsNoInputDown(Supplier<IntegerParameters.Builder<?, ?>> builder) {
    withUser(builder.get().plaintextModulus(65537), u -> {
      assertRefused("index 1", () -> u.encrypt(0, 72_000));
      assertRefused("index 0", () -> u.encrypt(-65_537));
      assertEquals(65_536, stored(u, -1));
      assertEquals(54_463, product(u, 300, 400));
    });
  }

  @Test
  void secureDefaultsHoldAProductAndItsSum() throws IOException {
    BgvParameters bgv = BgvParameters.builder().build();
    BfvParameters bfv = BfvParameters.builder().build();
    assertEquals(bgv, BgvParameters.read(Fixtures.stream(bgv::writeTo)));
    assertFalse(BfvParameters.read(Fixtures.stream(bfv::writeTo)).isModular());
    assertEquals(65_536L * bgv.slotCount(), largestInnerProduct(new User<>(bgv.scheme())));
    assertEquals(65_536L * bfv.slotCount(), largestInnerProduct(new User<>(bfv.scheme())));
  }

  private static <C extends IntegerCiphertext> long largestInnerProduct(User<C> u) {
    C x = u.encrypt(
        LongStream.generate(() -> -256).limit(u.scheme.parameters().slotCount()).toArray());
    return u.first(u.on.innerProduct(x, x));
  }

  @Test
  void adviceOnSlotsCanBeFollowed() {
    Bfv one = Bfv.of(BfvParameters.builder().plaintextModulus(1L << 40).build());
    assertRefused(
        "gives at most 1; leave it out, or take one from NttPrimes.find(2, bits, 1), and call slots(2)",
        () -> one.encode(new long[2]));
    assertTrue(BfvParameters.builder()
            .plaintextModulus(NttPrimes.find(2, 40, 1)[0])
            .slots(2)
            .build()
            .slotCount()
        >= 2);
    assertEquals(1 << 17, BfvParameters.builder().slots(100_000).build().slotCount());
  }

  @Test
  void theModulusIsNoCoefficientAndTheLowestLevelIsNamed() {
    checkEdges(new User<>(BgvParameters.builder().build().scheme()));
    checkEdges(new User<>(BfvParameters.builder().build().scheme()));
  }

  private static <C extends IntegerCiphertext> void checkEdges(User<C> u) {
    C x = u.encrypt(3);
    long t = u.scheme.parameters().plaintextModulus();
    assertExhausted("could reach", () -> u.on.evaluate(new long[] {0, t}, x));
    String refusal =
        assertThrows(NoiseException.class, () -> u.on.toLevel(x, 0)).getMessage();
    assertEquals(
        3, u.first(u.on.toLevel(x, Fixtures.numberAfter("no lower than level ", refusal))));
  }
}
