package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.tfhe.Party.assertFails;
import static org.polyring.schemes.tfhe.Party.assertRefused;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.NoiseException;

class TfheEvaluatorTest {
  private static final String ALL = "org.polyring.schemes.tfhe.Party#all";
  private static final Party FOUR = Party.UINT4;

  @ParameterizedTest
  @MethodSource(ALL)
  void gatesFollowTheirTruthTables(Party p) {
    TfheEvaluator on = p.on;
    for (int bits = 0; bits < 8; bits++) {
      int a = bits & 1, b = (bits >> 1) & 1, c = bits >> 2;
      TfheCiphertext x = p.encrypt(a, 1), y = p.encrypt(b, 1), z = p.tfhe.encryptBit(c == 1, p.key);
      assertEquals(
          List.of(
              1 - a, a & b, a | b, a ^ b, 1 - (a & b), 1 - (a | b), 1 - (a ^ b), c == 1 ? a : b, a),
          Stream.of(
                  on.not(x),
                  on.and(x, y),
                  on.or(x, y),
                  on.xor(x, y),
                  on.nand(x, y),
                  on.nor(x, y),
                  on.xnor(x, y),
                  on.mux(z, x, y),
                  on.and(x, on.constant(1)))
              .map(p::decrypt)
              .toList());
      assertEquals(c == 1, p.tfhe.decryptBit(z, p.key));
    }
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void tablesApplyTheirFunction(Party p) {
    int size = p.tfhe.parameters().messageModulus();
    LookupTable table = p.tfhe.table(m -> Math.floorMod(1 - m * m, size));
    for (int m = 0; m < size; m++) {
      TfheCiphertext y = p.on.bootstrap(p.tfhe.encrypt(m, p.key), table);
      assertEquals(Math.floorMod(1 - m * m, size), p.decrypt(y));
    }
  }

  @Test
  void aFunctionThatMayLeaveTheMessagesIsRefusedAndNotWrapped() {
    TfheEvaluator on = FOUR.on;
    LookupTable square = FOUR.tfhe.table(m -> m * m);
    TfheCiphertext five = FOUR.encrypt(5, 7), bit = FOUR.encrypt(1, 1);
    assertRefused(() -> on.bootstrap(five, square), "gives 0 to 49");
    assertRefused(() -> on.bootstrap(on.constant(5), square), "Math.floorMod(value, 16)");
    assertRefused(() -> on.bootstrap(five, bit, (a, b) -> b - a), "gives -7 to 1");
    assertEquals(9, FOUR.decrypt(on.bootstrap(FOUR.encrypt(3, 3), square)));
    assertEquals(12, FOUR.decrypt(on.bootstrap(five, bit, (a, b) -> Math.floorMod(b - a, 16))));
  }

  @Test
  void onlyASetWithFewerMessageBitsAdvisesMore() {
    TfheCiphertext bit = Party.GATES.encrypt(1, 1), wide = FOUR.encrypt(1, 15);
    assertFails(NoiseException.class, () -> Party.GATES.on.bootstrap(bit, bit, Math::max), "UINT4");
    String message = assertThrows(
            NoiseException.class, () -> FOUR.on.bootstrap(wide, wide, Math::max))
        .getMessage();
    assertTrue(message.endsWith("lower bounds or tables"), message);
  }

  @Test
  void linearOperationsTrackTheRange() {
    TfheEvaluator on = FOUR.on;
    TfheCiphertext a = FOUR.encrypt(2, 3), b = FOUR.encrypt(5, 7);
    TfheCiphertext x = on.subtract(on.multiply(a, -2), b);
    assertEquals(List.of(-13, -9, 0), List.of(x.smallest(), FOUR.decrypt(x), x.largest()));
    TfheCiphertext y = on.bootstrap(on.add(x, 13), FOUR.tfhe.table(m -> m / 2 + 1));
    assertEquals(List.of(1, 3, 7), List.of(y.smallest(), FOUR.decrypt(y), y.largest()));
    assertEquals(12, FOUR.decrypt(on.negate(on.subtract(x, 3))));
    assertEquals(9, FOUR.decrypt(on.bootstrap(on.subtract(a, 5), on.add(a, 10), (s, t) -> s + t)));
    assertEquals(5, FOUR.decrypt(on.mux(FOUR.encrypt(0, 1), a, b)));
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void whatTheRangesDecideIsAConstant(Party p) {
    TfheEvaluator on = p.on;
    TfheCiphertext x = p.encrypt(1, 1), zero = on.constant(0), one = on.constant(1);
    for (TfheCiphertext y : List.of(
        on.nand(x, zero),
        on.or(one, x),
        on.xor(one, zero),
        on.mux(zero, x, one),
        on.bootstrap(x, p.tfhe.table(m -> 1)))) {
      assertEquals(List.of(1, 1, 1), List.of(y.smallest(), p.decrypt(y), y.largest()));
      assertEquals(0, y.noise());
    }
  }

  @Test
  void aSumThatMayReachThePaddingBitDecryptsButIsNotLookedUp() {
    TfheEvaluator on = FOUR.on;
    TfheCiphertext sum = on.add(FOUR.encrypt(15, 15), FOUR.encrypt(9, 15));
    LookupTable same = FOUR.tfhe.table(m -> m);
    assertEquals(24, FOUR.decrypt(sum));
    assertFails(NoiseException.class, () -> on.bootstrap(sum, same), "padding bit");
    assertFails(NoiseException.class, () -> on.bootstrap(on.constant(-1), same), "padding bit");
    assertFails(NoiseException.class, () -> on.add(sum, sum), "from 0 to 60");
    assertFails(NoiseException.class, () -> on.add(sum, Integer.MAX_VALUE), "ints");
    assertFails(NoiseException.class, () -> on.bootstrap(sum, sum, (s, t) -> s), "pairs");
  }

  @Test
  void noiseAddsAsItsSourcesDo() {
    TfheEvaluator on = FOUR.on;
    LookupTable same = FOUR.tfhe.table(m -> m);
    TfheCiphertext fresh = FOUR.encrypt(1, 1);
    TfheCiphertext x = on.bootstrap(fresh, same), y = on.bootstrap(FOUR.encrypt(1, 1), same);
    assertEquals(Math.sqrt(2), on.add(x, y).noise() / x.noise(), 1e-12);
    assertEquals(2, on.add(x, on.bootstrap(fresh, same)).noise() / x.noise(), 1e-12);
    assertEquals(0, on.subtract(x, x).noise());
    TfheCiphertext nothing = FOUR.encrypt(0, 0);
    assertFails(
        NoiseException.class, () -> on.multiply(on.multiply(nothing, 1 << 30), 1 << 30), "noisy");
  }

  @Test
  void whatDecryptsMayStillBeTooNoisyForALookup() {
    Party p = Party.TFHE_GO_BINARY;
    TfheCiphertext x = p.on.multiplyAdd(p.encrypt(0, 0), 600, p.encrypt(1, 1));
    assertEquals(1, p.decrypt(x));
    assertFails(NoiseException.class, () -> p.on.bootstrap(x, p.tfhe.table(m -> m)), "too noisy");
    assertFails(NoiseException.class, () -> p.on.and(x, p.on.constant(1)), "too noisy");
  }

  @Test
  void foreignAndUnfitOperandsAreRefused() {
    Party p = Party.GATES, other = new Party(p.tfhe.parameters(), 9);
    TfheCiphertext x = p.encrypt(1, 1);
    assertRefused(() -> other.on.not(x), "secret key");
    assertRefused(() -> other.decrypt(x), "secret key");
    assertRefused(() -> FOUR.on.add(x, 1), "parameters");
    assertRefused(() -> FOUR.tfhe.evaluator(p.on.keys()), "parameters");
    assertRefused(() -> FOUR.tfhe.encrypt(1, p.key), "parameters");
    assertRefused(() -> p.on.bootstrap(x, FOUR.tfhe.table(m -> m)), "parameters");
    assertRefused(() -> p.tfhe.encrypt(2, p.key), "from 0 to 1");
    assertRefused(() -> p.encrypt(0, 2), "largest");
    assertRefused(() -> FOUR.on.not(FOUR.encrypt(1, 2)), "encryptBit");
    assertRefused(() -> p.on.mux(x, p.on.add(x, x), x), "choices");
    other.key.close();
    assertFails(IllegalStateException.class, () -> other.encrypt(1, 1), "closed");
    assertFails(IllegalStateException.class, other.key::evaluationKeys, "closed");
  }

  @Test
  void batchesRunOnAnyExecutor() {
    List<TfheCiphertext> batch =
        IntStream.range(0, 16).mapToObj(m -> FOUR.encrypt(m, 15)).toList();
    LookupTable reverse = FOUR.tfhe.table(m -> 15 - m);
    List<Runnable> neverRun = new ArrayList<>();
    ExecutorService pool = Executors.newFixedThreadPool(2);
    try {
      for (TfheEvaluator on : List.of(
          FOUR.on,
          FOUR.on.withExecutor(pool),
          FOUR.on.withExecutor(neverRun::add),
          FOUR.on.withExecutor(task -> {
            throw new RejectedExecutionException();
          }))) {
        List<TfheCiphertext> nested =
            on.batch(2, i -> on.bootstrap(batch, reverse).get(i));
        assertEquals(List.of(15, 14), nested.stream().map(FOUR::decrypt).toList());
        assertEquals(List.of(), on.bootstrap(List.of(), reverse));
        assertFails(
            NoiseException.class,
            () -> on.batch(9, i -> on.bootstrap(on.constant(10 + i), reverse)),
            "padding");
      }
    } finally {
      pool.shutdown();
    }

    neverRun.clear();
    FOUR.on.withExecutor(neverRun::add).batch(5000, i -> batch.get(0));
    assertEquals(Runtime.getRuntime().availableProcessors() - 1, neverRun.size());
  }
}
