package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.internal.lookup.LookupKey;
import org.polyring.torus.Gadget;

class LookupEngineTest {
  private static final String ALL = "org.polyring.schemes.tfhe.Party#all";

  @ParameterizedTest
  @MethodSource(ALL)
  void aMixedBatchIsOneCallOfTheEngine(Party p) {
    List<Integer> sizes = new ArrayList<>();
    TfheEvaluator on = p.on.withListener(sizes::add).withExecutor(Runnable::run);
    TfheCiphertext yes = p.encrypt(1, 1), no = p.encrypt(0, 1);
    List<TfheCiphertext> results = on.run(List.of(
        TfheLookup.and(yes, no),
        TfheLookup.nand(yes, no),
        TfheLookup.and(yes, on.constant(0)),
        TfheLookup.or(yes, no),
        TfheLookup.nor(yes, no),
        TfheLookup.xor(yes, no),
        TfheLookup.xnor(yes, no),
        TfheLookup.bootstrap(no, p.tfhe.table(m -> 1 - m))));
    assertEquals(
        List.of(0, 1, 0, 1, 0, 1, 0, 1), results.stream().map(p::decrypt).toList());
    assertEquals(List.of(7), sizes);
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void aBatchGivesTheWordsOfSingleLookups(Party p) {
    List<TfheCiphertext> inputs =
        IntStream.range(0, 35).mapToObj(i -> p.encrypt(i & 1, 1)).toList();
    LookupTable same = p.tfhe.table(m -> m);
    List<TfheCiphertext> together = p.on.bootstrap(inputs, same);
    for (int i = 0; i < inputs.size(); i++) {
      assertArrayEquals(p.on.bootstrap(inputs.get(i), same).words, together.get(i).words);
    }
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void digitsAreAsTheKeyDescribesThem(Party p) {
    LookupKey key = p.on.keys().lookupKey;
    int bits = key.modulusBits();
    new SplittableRandom(1).longs(500).map(w -> w >> (Long.SIZE - bits)).forEach(w -> {
      long[] balanced = fields(Math.abs(w), key.keySwitch(), bits, false);
      for (int level = 0; level < balanced.length; level++) {
        balanced[level] *= Long.signum(w);
      }
      int top = balanced.length - 1;
      if (bits == Long.SIZE && balanced[top] == 1L << (key.keySwitch().baseBits() - 1)) {
        balanced[top] = -balanced[top];
      }
      assertArrayEquals(balanced, digits(key.switchGadget(), w));
      assertArrayEquals(fields(w, key.rotation(), bits, true), digits(key.rotationGadget(), w));
    });
  }

  private static long[] digits(Gadget gadget, long word) {
    return IntStream.range(0, gadget.levels())
        .mapToLong(l -> gadget.decompose(word)[l][0])
        .toArray();
  }

  private static long[] fields(long word, LookupKey.Decomposition shape, int bits, boolean wraps) {
    int width = shape.baseBits(), top = shape.levels() - 1, dropped = bits - width * (top + 1);
    long half = 1L << (width - 1),
        sum = word + (1L << (dropped - 1)) + (wraps ? 1L << (bits - 1) : 0);
    for (int level = 0; level < top; level++) {
      sum += half << (dropped + level * width);
    }
    long[] digits = new long[top + 1];
    for (int level = 0; level <= top; level++) {
      long above = sum >>> (dropped + level * width);
      digits[level] = level == top && !wraps ? above : (above & (2 * half - 1)) - half;
    }
    return digits;
  }
}
