package org.polyring.schemes.internal.radix;

import java.util.List;
import java.util.function.IntBinaryOperator;
import org.polyring.schemes.internal.network.Wire;

/** Operations on each digit alone. */
public final class Logic {
  private Logic() {}

  public static Word not(Word x) {
    return x.withDigits(i -> x.digit(i).from(x.mask(i)));
  }

  public static Word and(Word a, Word b) {
    return bitwise(a, b, (x, y) -> x & y);
  }

  public static Word or(Word a, Word b) {
    return bitwise(a, b, (x, y) -> x | y);
  }

  public static Word xor(Word a, Word b) {
    return bitwise(a, b, (x, y) -> x ^ y);
  }

  private static Word bitwise(Word a, Word b, IntBinaryOperator operator) {
    return a.withDigits(i -> a.radix().map(a.digit(i), b.digit(i), operator));
  }

  /** The complement of x if the bit is 1, and otherwise x. */
  static Word notIf(Wire bit, Word x) {
    return x.withDigits(
        i -> x.radix().map(x.digit(i), bit, (digit, flip) -> digit ^ (flip * x.mask(i))));
  }

  public static Word select(Wire condition, Word ifOne, Word ifZero) {
    List<Wire> conditions = List.of(condition, condition.from(1));
    return ifOne.withDigits(i -> ifOne.digit(i).equals(ifZero.digit(i))
        ? ifOne.digit(i)
        : ifOne.radix().choose(conditions, List.of(ifOne.digit(i), ifZero.digit(i))));
  }
}
