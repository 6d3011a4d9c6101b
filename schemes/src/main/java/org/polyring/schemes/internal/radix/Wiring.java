package org.polyring.schemes.internal.radix;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.polyring.schemes.internal.network.Wire;

/**
 * Moves bits to public places: casts, shifts and rotations. A digit that stays whole costs nothing,
 * and any other one lookup. Distances are from 0 to the width less 1.
 */
public final class Wiring {
  /** A bit within a digit. */
  private record Bit(Wire digit, int place) {
    static final Bit ZERO = new Bit(Wire.ZERO, 0);

    int of(int value) {
      return (value >> place) & 1;
    }
  }

  private Wiring() {}

  /** Bit i of x. Past its width, that is the sign. */
  public static Wire bit(Word x, int i) {
    return gather(x.radix(), 1, false, only -> find(x, i)).digit(0);
  }

  /** The unsigned integer with these bits, lowest first. */
  public static Word fromBits(Radix radix, List<Wire> bits) {
    return gather(radix, bits.size(), false, i -> new Bit(bits.get(i), 0));
  }

  /** Drops the high bits, or adds zeros or copies of the sign. */
  public static Word cast(Word x, int bits) {
    return gather(x.radix(), bits, x.signed(), i -> find(x, i));
  }

  public static Word shiftLeft(Word x, int distance) {
    return move(x, i -> i < distance ? Bit.ZERO : find(x, i - distance));
  }

  public static Word shiftRight(Word x, int distance) {
    return move(x, i -> find(x, i + distance));
  }

  public static Word rotateLeft(Word x, int distance) {
    return move(x, i -> find(x, Math.floorMod(i - distance, x.bits())));
  }

  public static Word rotateRight(Word x, int distance) {
    return move(x, i -> find(x, (i + distance) % x.bits()));
  }

  private static Bit find(Word x, int i) {
    if (i >= x.bits()) {
      return x.signed() ? find(x, x.bits() - 1) : Bit.ZERO;
    }
    return new Bit(x.digit(i / x.radix().digitBits), i % x.radix().digitBits);
  }

  private static Word move(Word x, IntFunction<Bit> source) {
    return gather(x.radix(), x.bits(), x.signed(), source);
  }

  private static Word gather(Radix radix, int bits, boolean signed, IntFunction<Bit> source) {
    List<Wire> digits = IntStream.iterate(0, i -> i < bits, i -> i + radix.digitBits)
        .mapToObj(i -> {
          Bit low = source.apply(i);
          Bit high = radix.digitBits == 2 && i + 1 < bits ? source.apply(i + 1) : Bit.ZERO;
          return radix.map(high.digit(), low.digit(), (h, l) -> 2 * high.of(h) + low.of(l));
        })
        .toList();
    return new Word(radix, digits, bits, signed);
  }
}
