package org.polyring.schemes.internal.radix;

import java.math.BigInteger;

/** A shift or rotation. Its distance counts modulo the width, as in Java's own shifts. */
public enum Shift {
  LEFT,
  /** It copies the sign, if there is one. */
  RIGHT,
  /** It shifts zeros in. */
  RIGHT_UNSIGNED,
  ROTATE_LEFT,
  ROTATE_RIGHT;

  /** By a public distance. */
  public Word apply(Word x, int distance) {
    int k = Math.floorMod(distance, x.bits());
    return switch (this) {
      case LEFT -> Wiring.shiftLeft(x, k);
      case RIGHT -> Wiring.shiftRight(x, k);
      case RIGHT_UNSIGNED -> Wiring.shiftRight(x.withSign(false), k).withSign(x.signed());
      case ROTATE_LEFT -> Wiring.rotateLeft(x, k);
      case ROTATE_RIGHT -> Wiring.rotateRight(x, k);
    };
  }

  /** By an encrypted distance of any width and sign: a barrel shifter. */
  public Word apply(Word x, Word distance) {
    Word reduced = Integer.bitCount(x.bits()) == 1 ? distance : floorMod(distance, x.bits());
    Word result = x;
    for (int i = 0; 1 << i < x.bits(); i++) {
      result = Logic.select(Wiring.bit(reduced, i), apply(result, 1 << i), result);
    }
    return result;
  }

  /** A multiple of the modulus is added first, so that nothing is negative. */
  private static Word floorMod(Word x, int modulus) {
    BigInteger m = BigInteger.valueOf(modulus);
    BigInteger lift = x.signed()
        ? BigInteger.ONE.shiftLeft(x.bits() - 1).divide(m).add(BigInteger.ONE).multiply(m)
        : BigInteger.ZERO;
    Word wide = Wiring.cast(x, Math.max(x.bits(), m.bitLength()) + 1).withSign(false);
    return Division.of(Addition.add(wide, wide.withValue(lift)), wide.withValue(m))
        .remainder();
  }
}
