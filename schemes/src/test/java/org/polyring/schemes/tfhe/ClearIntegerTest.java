package org.polyring.schemes.tfhe;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The logic and the noise budget of the integers, on far more values than real bootstraps allow. */
class ClearIntegerTest {
  private static final String ALL = "org.polyring.schemes.tfhe.ClearParty#all";

  private final Random random = new Random(1);

  /** An operand is public one time in four, and otherwise has the noise of up to two bootstraps. */
  private TfheInteger operand(ClearParty p, BigInteger value, IntegerType type) {
    BigInteger wrapped = IntegerOracle.wrap(value, type.bits(), type.signed());
    int bootstraps = random.nextInt(-1, 3);
    if (bootstraps >= 0) {
      return p.encrypt(wrapped, type, bootstraps);
    }
    return type.signed()
        ? p.integers.signedConstant(wrapped, type.bits())
        : p.integers.constant(wrapped, type.bits());
  }

  private IntegerOracle oracle(ClearParty p, IntegerType type, BigInteger a, BigInteger b) {
    return new IntegerOracle(p.party, p.integers, operand(p, a, type), operand(p, b, type));
  }

  /** With both operands encrypted, or else as {@link #operand} draws them. */
  private void allPairs(ClearParty p, int bits, boolean encrypted) {
    for (IntegerType type : List.of(p.type(bits, false), p.type(bits, true))) {
      for (int pair = 0; pair < 1 << (2 * bits); pair++) {
        BigInteger a = IntegerOracle.wrap(BigInteger.valueOf(pair), bits, type.signed());
        BigInteger b = IntegerOracle.wrap(BigInteger.valueOf(pair >> bits), bits, type.signed());
        TfheInteger x = p.encrypt(a, type, random.nextInt(3)),
            y = p.encrypt(b, type, random.nextInt(3));
        (encrypted ? new IntegerOracle(p.party, p.integers, x, y) : oracle(p, type, a, b)).all();
      }
    }
  }

  private List<BigInteger> edges(int bits) {
    BigInteger top = ONE.shiftLeft(bits - 1);
    return List.of(
        ZERO,
        ONE,
        ONE.negate(),
        top,
        top.subtract(ONE),
        new BigInteger(bits, random),
        new BigInteger(bits / 2, random));
  }

  /** So many pairs of edges, drawn from both signs. */
  private void someEdges(ClearParty p, int bits, int count, Consumer<IntegerOracle> check) {
    List<IntegerOracle> oracles = new ArrayList<>();
    List<BigInteger> edges = edges(bits);
    List<Integer> cases = new ArrayList<>(IntStream.range(0, 2 * 7 * 7).boxed().toList());
    Collections.shuffle(cases, random);
    for (int c : cases.subList(0, count)) {
      oracles.add(oracle(p, p.type(bits, c % 2 == 0), edges.get(c / 2 % 7), edges.get(c / 14)));
    }
    oracles.forEach(check);
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void allPairsOfUpToThreeBits(ClearParty p) {
    IntStream.rangeClosed(1, 3).forEach(bits -> allPairs(p, bits, true));
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void edgesOfWiderIntegers(ClearParty p) {
    someEdges(p, 8, 10, IntegerOracle::all);
    someEdges(p, 13, 3, IntegerOracle::all);
    someEdges(p, 32, 1, IntegerOracle::all);
    someEdges(p, 65, 4, IntegerOracle::cheap);
    someEdges(p, 256, 2, IntegerOracle::cheap);
  }

  @ParameterizedTest
  @MethodSource(ALL)
  @EnabledIfSystemProperty(named = "polyring.fullSize", matches = "true")
  void allPairsOfFourBitsAndEdgesOfEveryWidth(ClearParty p) {
    allPairs(p, 4, true);
    allPairs(p, 4, false);
    randomPrograms(p, 24, 10);
    someEdges(p, 8, 98, IntegerOracle::all);
    someEdges(p, 32, 98, IntegerOracle::cheap);
    for (int bits = 5; bits <= 256; bits++) {
      someEdges(p, bits, 1, bits <= 40 ? IntegerOracle::all : IntegerOracle::cheap);
    }
    someEdges(p, 64, 2, IntegerOracle::all);
    someEdges(p, 256, 1, IntegerOracle::all);
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void bitsMoveAtEveryDistanceAndWidth(ClearParty p) {
    for (int bits : new int[] {1, 2, 5, 8, 11}) {
      someEdges(p, bits, 6, oracle -> {
        oracle.bits();
        IntStream.rangeClosed(-bits, bits + 1).forEach(oracle::clearShifts);
        IntStream.of(1, 2, 3, 4, 7, 12, 255).forEach(oracle::casts);
      });
    }
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void resultsAreThoseOfJavasOwnOperators(ClearParty p) {
    TfheIntegerEvaluator on = p.integers;
    for (int[] pair : new int[][] {{-1900, 7}, {Integer.MIN_VALUE, -1}, {123456789, -35}}) {
      int a = pair[0], b = pair[1];
      TfheInteger x = p.encrypt(BigInteger.valueOf(a), p.type(32, true), 1);
      TfheInteger narrow = p.encrypt(BigInteger.valueOf(b), p.type(7, true), 1);
      assertEquals(
          List.of(
              a + b,
              a - b,
              a * b,
              a / b,
              a % b,
              a & b,
              a | b,
              a ^ b,
              Math.min(a, b),
              Math.max(a, b),
              a << b,
              a >> b,
              a >>> b,
              Integer.rotateLeft(a, b),
              Integer.rotateRight(a, b),
              (int) (byte) a,
              (int) (char) a),
          Stream.of(
                  on.add(x, b),
                  on.subtract(x, b),
                  on.multiply(x, b),
                  on.divide(x, b),
                  on.remainder(x, b),
                  on.and(x, b),
                  on.or(x, b),
                  on.xor(x, b),
                  on.min(x, b),
                  on.max(x, b),
                  on.shiftLeft(x, narrow),
                  on.shiftRight(x, narrow),
                  on.shiftRightUnsigned(x, narrow),
                  on.rotateLeft(x, narrow),
                  on.rotateRight(x, narrow),
                  on.cast(x, 8),
                  on.cast(x, 16).asUnsigned())
              .map(result -> (int) p.party.tfhe.decrypt(result, p.party.key))
              .toList());
      assertEquals(
          List.of(a == b, a != b, a < b, a <= b, a > b, a >= b),
          Stream.of(
                  on.equal(x, b),
                  on.notEqual(x, b),
                  on.lessThan(x, b),
                  on.lessOrEqual(x, b),
                  on.greaterThan(x, b),
                  on.greaterOrEqual(x, b))
              .map(bit -> p.party.decrypt(bit) == 1)
              .toList());
    }
  }

  /** Results have narrow ranges, shared digits and sums for digits, which fresh operands lack. */
  @ParameterizedTest
  @MethodSource(ALL)
  void resultsServeAsOperandsInRandomPrograms(ClearParty p) {
    randomPrograms(p, 4, 6);
  }

  private void randomPrograms(ClearParty p, int count, int steps) {
    TfheIntegerEvaluator on = p.integers;
    for (int program = 0; program < count; program++) {
      IntegerType type = p.type(4 + program / 2, program % 2 == 0);
      List<TfheInteger> values = new ArrayList<>();
      edges(type.bits()).forEach(value -> values.add(operand(p, value, type)));
      for (int step = 0; step < steps; step++) {
        TfheInteger x = values.get(values.size() - 1),
            y = values.get(random.nextInt(values.size()));
        new IntegerOracle(p.party, on, x, y).all();
        values.add(
            switch (random.nextInt(6)) {
              case 0 -> on.max(x, y);
              case 1 -> on.cast(on.cast(y, 1 + random.nextInt(3)), type.bits());
              case 2 -> on.select(on.lessThan(x, y), operand(p, ONE, type), operand(p, ZERO, type));
              case 3 -> on.not(on.shiftRight(y, 2));
              case 4 -> on.remainder(y, x);
              default -> on.add(x, y);
            });
      }
    }
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void listsOfAnyLength(ClearParty p) {
    for (int count : new int[] {1, 2, 5, 16, 70}) {
      List<BigInteger> values =
          random.ints(count, -100, 100).mapToObj(BigInteger::valueOf).toList();
      List<TfheInteger> all =
          values.stream().map(v -> operand(p, v, p.type(16, true))).toList();
      assertEquals(
          List.of(
              values.stream().reduce(ZERO, BigInteger::add),
              Collections.min(values),
              Collections.max(values)),
          Stream.of(p.integers.sum(all), p.integers.min(all), p.integers.max(all))
              .map(result -> p.party.tfhe.decryptBigInteger(result, p.party.key))
              .toList());
    }
  }

  private static List<Integer> batches(
      int bits, boolean signed, BiConsumer<TfheInteger, TfheInteger> operation) {
    ClearParty p = ClearParty.QUATERNARY;
    p.batches.clear();
    operation.accept(
        p.encrypt(ONE, p.type(bits, signed), 1), p.encrypt(ONE, p.type(bits, signed), 1));
    return List.copyOf(p.batches);
  }

  @Test
  void carriesAndComparisonsAreTrees() {
    TfheIntegerEvaluator on = ClearParty.QUATERNARY.integers;
    assertEquals(5, batches(32, false, on::add).size());
    assertEquals(5, batches(32, true, on::subtract).size());
    assertEquals(List.of(16, 4, 1), batches(32, false, on::lessThan));
    assertEquals(3, batches(32, false, on::equal).size());
    assertTrue(batches(32, true, on::lessThan).size() <= 4);
    assertTrue(batches(256, false, on::add).size() <= 9);
  }

  @Test
  void aLayerPastTheLargestBatchIsSplit() {
    List<Integer> sizes = batches(140, false, ClearParty.QUATERNARY.integers::multiply);
    assertEquals(4096, Collections.max(sizes));
    someEdges(ClearParty.QUATERNARY, 140, 1, IntegerOracle::products);
  }
}
