package org.polyring.schemes.integer;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.EngineUnderTest.ENGINE;
import static org.polyring.schemes.Fixtures.T;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.rotated;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.Fixtures;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.SecretKey;

/** The estimate against the noise that the secret key measures. */
class NoiseEstimateTest {
  private static final int N = Integer.getInteger("polyring.degree", 256);
  private static final int CIRCUITS = Integer.getInteger("polyring.circuits", 30);

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Value<C>(long[] plain, C encrypted) {}

  private final Random random = new Random(1);

  static List<IntegerScheme<?>> shallow() {
    return List.of(Fixtures.bgv(N, 4), Fixtures.bfv(N, 4));
  }

  static List<IntegerScheme<?>> deep() {
    return List.of(Fixtures.bgv(N, 12), Fixtures.bfv(N, 12));
  }

  @ParameterizedTest
  @MethodSource("shallow")
  <C extends IntegerCiphertext> void randomCircuitsAreRightOrThrow(IntegerScheme<C> scheme) {
    List<Double> gaps = new ArrayList<>();
    int exhausted = 0;
    for (int circuit = 0; circuit < CIRCUITS; circuit++) {
      SecretKey secret = scheme.newSecretKey();
      IntegerEvaluator<C> on = scheme.evaluator(
          secret.evaluationKeys(KeyRequest.multiplication().and(KeyRequest.rotations(1))), ENGINE);
      long[] a = randomSlots(), b = randomSlots();
      List<Value<C>> values = new ArrayList<>(List.of(
          new Value<>(a, scheme.encrypt(a, secret)),
          new Value<>(b, scheme.encrypt(b, secret.publicKey()))));
      try {
        for (int i = 0; i < 16; i++) {
          Value<C> next =
              gate(on, values.get(values.size() - 1), values.get(random.nextInt(values.size())));
          assertArrayEquals(next.plain, scheme.decrypt(next.encrypted, secret));
          gaps.add(gap(scheme, next.encrypted, secret));
          values.add(next);
        }
      } catch (NoiseException e) {
        exhausted++;
      }
    }
    gaps.sort(null);
    assertTrue(exhausted > 0, "no circuit reached the end of its budget");
    assertTrue(gaps.get(0) > 0, "the noise passed its estimate by " + -gaps.get(0) + " bits");
    assertBetween(0, 10, gaps.get(gaps.size() / 2));
  }

  /** Products with one operand again and again are those whose noise is least independent. */
  @ParameterizedTest
  @MethodSource("deep")
  <C extends IntegerCiphertext> void longChainsStayBelowTheEstimate(IntegerScheme<C> scheme) {
    for (int run = 0; run < CIRCUITS / 10; run++) {
      SecretKey secret = scheme.newSecretKey();
      IntegerEvaluator<C> on =
          scheme.evaluator(secret.evaluationKeys(KeyRequest.multiplication()), ENGINE);
      long[] plain = randomSlots();
      C x = scheme.encrypt(randomSlots(), secret.publicKey());
      List<C> chains = List.of(x, x, x);
      for (int i = 0; i < 12; i++) {
        chains = List.of(
            on.multiply(chains.get(0), chains.get(0)),
            on.multiply(chains.get(1), x),
            on.multiply(chains.get(2), plain));
        for (C c : chains) {
          assertTrue(gap(scheme, c, secret) > 0, "product " + i);
        }
      }
    }
  }

  private static <C extends IntegerCiphertext> double gap(
      IntegerScheme<C> scheme, C c, SecretKey secret) {
    return scheme.measureNoiseBudget(c, secret) - c.noiseBudget();
  }

  private <C extends IntegerCiphertext> Value<C> gate(
      IntegerEvaluator<C> on, Value<C> u, Value<C> v) {
    long[] p = randomSlots(), x = u.plain, y = v.plain;
    long k = random.nextInt(1, 200);
    return switch (random.nextInt(8)) {
      case 0 -> value(i -> x[i] + y[i], on.add(u.encrypted, v.encrypted));
      case 1 -> value(i -> x[i] - p[i], on.subtract(u.encrypted, p));
      case 2 -> value(i -> x[i] * k, on.multiply(u.encrypted, k));
      case 3 -> value(i -> x[i] * p[i], on.multiply(u.encrypted, p));
      case 4 -> new Value<>(rotated(x, 1), on.rotate(u.encrypted, 1));
      case 5 -> value(i -> x[i] + x[i], on.add(u.encrypted, u.encrypted));
      default -> value(i -> x[i] * y[i], on.multiply(u.encrypted, v.encrypted));
    };
  }

  private static <C> Value<C> value(IntToLongFunction slot, C encrypted) {
    return new Value<>(
        IntStream.range(0, N)
            .mapToLong(i -> Math.floorMod(slot.applyAsLong(i), T))
            .toArray(),
        encrypted);
  }

  private long[] randomSlots() {
    return random.longs(N, 0, T).toArray();
  }
}
