package org.polyring.ir.internal.netlist;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * An integer that wraps at its width.
 *
 * @param largest a bound on its bits, read as unsigned
 * @param digits of two bits each, lowest first
 */
public record Word(int width, BigInteger largest, List<Sum> digits) {
  public static final int MAX_WIDTH = 256;
  public static final int DIGIT_BITS = 2;
  private static final int BASE = 1 << DIGIT_BITS;

  /** Asks only for the digits that the bound leaves open. */
  static Word of(int width, BigInteger largest, IntFunction<Sum> digit) {
    BigInteger bound = largest.min(ones(width));
    int open = digitCount(bound.bitLength());
    return new Word(
        width,
        bound,
        IntStream.range(0, digitCount(width))
            .mapToObj(i -> i < open ? digit.apply(i) : Sum.of(0))
            .toList());
  }

  /** Returns the low bits of a value. */
  public static Word constant(int width, BigInteger value) {
    BigInteger bits = value.and(ones(width));
    return of(width, bits, i -> Sum.of(digit(bits, i)));
  }

  /** Adds an input for each digit. */
  public static Word input(int width, Netlist netlist) {
    return of(width, ones(width), i -> netlist.input(largestDigit(width, i)));
  }

  public static int digitCount(int width) {
    return (width + DIGIT_BITS - 1) / DIGIT_BITS;
  }

  public static int digit(BigInteger value, int i) {
    return value.shiftRight(DIGIT_BITS * i).intValue() & (BASE - 1);
  }

  /** The top digit of an odd width has one bit. */
  public static int largestDigit(int width, int i) {
    return digit(ones(width), i);
  }

  static BigInteger ones(int width) {
    return ONE.shiftLeft(width).subtract(ONE);
  }

  /** Returns the largest value that the ranges of its digits allow, which may be above its bound. */
  BigInteger reach() {
    BigInteger reach = BigInteger.ZERO;
    for (int i = 0; i < digits.size(); i++) {
      reach = reach.add(BigInteger.valueOf(digits.get(i).largest()).shiftLeft(DIGIT_BITS * i));
    }
    return reach;
  }

  /** Returns its low bits as one sum. They must make whole digits. */
  Sum low(int bits) {
    Sum low = Sum.of(0);
    for (int i = 0; i < Math.min(digits.size(), digitCount(bits)); i++) {
      low = low.plus(1 << (DIGIT_BITS * i), digits.get(i));
    }
    return low;
  }

  /** Tells whether its top bit may be set, so that its value depends on whether it has a sign. */
  public boolean mayBeNegative() {
    return largest.bitLength() == width;
  }
}
