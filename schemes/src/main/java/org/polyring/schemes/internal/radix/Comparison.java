package org.polyring.schemes.internal.radix;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.polyring.schemes.internal.network.Wire;

/** Comparisons, each of which gives a bit, and what is chosen by them. */
public final class Comparison {
  private Comparison() {}

  /** Whether a - b carries out of its last digit. */
  public static Wire greaterOrEqual(Word a, Word b) {
    Word subtrahend = Word.of(b.radix(), biased(b).digits());
    return new Carries(biased(a), Logic.not(subtrahend)).out(Wire.ONE);
  }

  public static Wire lessThan(Word a, Word b) {
    return greaterOrEqual(a, b).from(1);
  }

  /** With its top bit flipped, a signed integer has its place in the unsigned order. */
  private static Word biased(Word x) {
    return x.signed() ? Logic.xor(x, x.withValue(BigInteger.ONE.shiftLeft(x.bits() - 1))) : x;
  }

  public static Wire notEqual(Word a, Word b) {
    Radix radix = a.radix();
    return radix.any(IntStream.range(0, a.length())
        .mapToObj(i -> radix.sum(List.of(a.digit(i), b.digit(i).from(0))))
        .map(difference -> radix.map(difference, m -> m == 0 ? 0 : 1))
        .toList());
  }

  public static Wire equal(Word a, Word b) {
    return notEqual(a, b).from(1);
  }

  /** Whether a cast to so many bits would change the value. */
  public static Wire overflows(Word x, int bits) {
    return notEqual(x, Wiring.cast(Wiring.cast(x, bits), x.bits()));
  }

  public static Word min(List<Word> words) {
    return tournament(words, (a, b) -> Logic.select(greaterOrEqual(a, b), b, a));
  }

  public static Word max(List<Word> words) {
    return tournament(words, (a, b) -> Logic.select(greaterOrEqual(a, b), a, b));
  }

  private static Word tournament(List<Word> words, BinaryOperator<Word> winner) {
    int half = words.size() / 2;
    return half == 0
        ? words.get(0)
        : winner.apply(
            tournament(words.subList(0, half), winner),
            tournament(words.subList(half, words.size()), winner));
  }
}
