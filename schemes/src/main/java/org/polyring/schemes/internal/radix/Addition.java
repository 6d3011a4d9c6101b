package org.polyring.schemes.internal.radix;

import java.math.BigInteger;
import java.util.List;
import org.polyring.schemes.internal.network.Wire;

/** Sums and differences of two, modulo 2 to the width. */
public final class Addition {
  private Addition() {}

  public static Word add(Word a, Word b) {
    return add(a, b, Wire.ZERO);
  }

  public static Word subtract(Word a, Word b) {
    return add(a, Logic.not(b), Wire.ONE);
  }

  public static Word negate(Word x) {
    return negateIf(Wire.ONE, x);
  }

  public static Word abs(Word x) {
    return negateIf(isNegative(x), x);
  }

  static Wire isNegative(Word x) {
    return Wiring.bit(x, x.bits());
  }

  static Word negateIf(Wire bit, Word x) {
    return add(Logic.notIf(bit, x), x.withValue(BigInteger.ZERO), bit);
  }

  private static Word add(Word a, Word b, Wire carry) {
    Radix radix = a.radix();
    List<Wire> carries = new Carries(a, b).into(carry);
    return a.withDigits(i -> radix.low(radix.sum(List.of(a.digit(i), b.digit(i), carries.get(i)))));
  }
}
