package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.tfhe.Party.assertFails;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.polyring.sampling.Sampler;

/** A call that {@code close} overtakes gives its right result, or throws. */
class TfheCloseTest {
  private static final int RACES = 100;

  private final Tfhe full = Tfhe.of(TfheParameters.UINT4);
  private final TfheSecretKey owner = full.newSecretKey();

  private static byte[] bytes(TfheSecretKey key) {
    var out = new ByteArrayOutputStream();
    try {
      key.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private static TfheSecretKey copy(TfheSecretKey key) throws IOException {
    return Tfhe.of(key.parameters()).readSecretKey(new ByteArrayInputStream(bytes(key)));
  }

  private static boolean isWiped(Secret secret) {
    return Arrays.stream(secret.longKey).sum() + Arrays.stream(secret.shortKey).sum() == 0;
  }

  /** Repeats a call on a copy of the key until another thread has closed that. */
  private static <T> void race(
      TfheSecretKey original, Function<TfheSecretKey, T> call, Consumer<T> check)
      throws IOException {
    var random = new SplittableRandom(1);
    for (int race = 0; race < RACES; race++) {
      TfheSecretKey key = copy(original);
      Secret secret = key.borrow();
      secret.close();
      List<T> results = new ArrayList<>(List.of(call.apply(key)));
      int delay = random.nextInt(2000);
      CompletableFuture<Void> closing = CompletableFuture.runAsync(() -> {
        for (int spins = 0; spins < delay; spins++) {
          Thread.onSpinWait();
        }
        key.close();
      });
      assertFails(
          IllegalStateException.class,
          () -> {
            while (true) {
              T result = call.apply(key);
              results.add(result);
              if (results.size() > 2) {
                results.remove(0);
              }
            }
          },
          "closed");
      closing.join();
      results.forEach(check);
      assertTrue(isWiped(secret));
    }
  }

  @Test
  void encryption() throws IOException {
    race(owner, key -> full.encrypt(9, key), x -> assertEquals(9, full.decrypt(x, owner)));
    race(
        owner,
        key -> full.encryptInteger(201, 8, key),
        x -> assertEquals(201, full.decrypt(x, owner)));
  }

  @Test
  void decryption() throws IOException {
    TfheCiphertext x = full.encrypt(9, owner);
    double noise = full.measureNoise(x, owner);
    race(owner, key -> full.decrypt(x, key), value -> assertEquals(9, value));
    race(owner, key -> full.measureNoise(x, key), value -> assertEquals(noise, value));
  }

  @Test
  void writing() throws IOException {
    race(owner, TfheCloseTest::bytes, stored -> assertArrayEquals(bytes(owner), stored));
  }

  @Test
  void evaluationKeys() throws IOException {
    Party p = Party.GATES;
    TfheCiphertext one = p.encrypt(1, 1);
    race(p.key, TfheSecretKey::evaluationKeys, keys -> {
      TfheEvaluator on = p.tfhe.evaluator(keys);
      assertEquals(
          List.of(1, 0), List.of(p.decrypt(on.and(one, one)), p.decrypt(on.xor(one, one))));
    });
  }

  /** The sampler closes the key in the middle of the call, so this needs no luck. */
  @Test
  void keysThatWereBegunAreFinishedWithTheWholeSecret() throws IOException {
    Party p = Party.UINT4;
    TfheSecretKey key = copy(p.key);
    var random = new SplittableRandom(2);
    TfheEvaluationKeys keys = KeyGeneration.evaluationKeys(key, Sampler.of(() -> {
      key.close();
      return random.nextLong();
    }));
    LookupTable half = p.tfhe.table(m -> m / 2);
    assertEquals(6, p.decrypt(p.tfhe.evaluator(keys).bootstrap(p.encrypt(13, 15), half)));
    assertFails(IllegalStateException.class, key::evaluationKeys, "closed");
  }

  @Test
  void closingTwiceDoesNotWipeUnderACall() {
    Secret held = owner.borrow();
    long[] before = held.longKey.clone();
    owner.close();
    owner.close();
    assertArrayEquals(before, held.longKey);
    held.close();
    assertTrue(isWiped(held));
  }
}
