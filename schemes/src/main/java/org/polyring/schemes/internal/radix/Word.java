package org.polyring.schemes.internal.radix;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.polyring.schemes.internal.network.Wire;

/**
 * An integer in a network, in two's complement if it is signed.
 *
 * @param digits lowest first; the last holds only the bits that are left for it
 */
public record Word(Radix radix, List<Wire> digits, int bits, boolean signed) {
  /** The same width and sign, with these digits. The last one loses what lies past the width. */
  Word withDigits(IntFunction<Wire> digit) {
    int last = digits.size() - 1, mask = mask(last);
    List<Wire> all = IntStream.rangeClosed(0, last)
        .mapToObj(i -> i < last ? digit.apply(i) : masked(digit.apply(i), mask))
        .toList();
    return new Word(radix, all, bits, signed);
  }

  private Wire masked(Wire digit, int mask) {
    return digit.largest() <= mask ? digit : radix.map(digit, m -> m & mask);
  }

  /** The same width and sign, with the low bits of a public value. */
  Word withValue(BigInteger value) {
    return withDigits(i -> Wire.of(value.shiftRight(i * radix.digitBits).intValue() & mask(i)));
  }

  Word withSign(boolean isSigned) {
    return new Word(radix, digits, bits, isSigned);
  }

  /** An unsigned integer of whole digits. */
  static Word of(Radix radix, List<Wire> digits) {
    return new Word(radix, List.copyOf(digits), digits.size() * radix.digitBits, false);
  }

  Wire digit(int i) {
    return digits.get(i);
  }

  int length() {
    return digits.size();
  }

  /** The bits that digit i can have. */
  int mask(int i) {
    return (1 << Math.min(radix.digitBits, bits - i * radix.digitBits)) - 1;
  }
}
