package org.polyring.ir.internal.value;

import java.math.BigInteger;
import org.polyring.CoefficientType.Real;

/** Floats of every type are held as doubles, rounded to the values that their type has. */
public final class Reals {
  private Reals() {}

  /** Rounds to nearest, with ties to even. */
  public static double round(double x, Real type) {
    if (type == Real.F64 || !Double.isFinite(x)) {
      return x;
    }
    int unit = Math.max(Math.getExponent(x), 1 - bias(type)) - fractionBits(type);
    double rounded = Math.scalb(Math.rint(Math.scalb(x, -unit)), unit);
    return Math.getExponent(rounded) > bias(type) ? x * Double.POSITIVE_INFINITY : rounded;
  }

  /** Rounds an integer once, where going through a double would round twice. */
  public static double round(BigInteger x, Real type) {
    BigInteger magnitude = x.abs();
    int dropped = magnitude.bitLength() - 53;
    if (type == Real.F64 || dropped <= 0) {
      return round(x.doubleValue(), type);
    }
    long sticky = magnitude.getLowestSetBit() < dropped ? 1 : 0;
    double top = (double) (magnitude.shiftRight(dropped).longValue() | sticky);
    return round(Math.scalb(top, dropped) * x.signum(), type);
  }

  /** Decodes a bit pattern, which is how MLIR writes infinities and NaN. */
  public static double fromBits(long bits, Real type) {
    return switch (type) {
      case F64 -> Double.longBitsToDouble(bits);
      case F32 -> Float.intBitsToFloat((int) bits);
      case BF16 -> Float.intBitsToFloat((int) bits << 16);
      case F16 -> {
        // Moved into a float's fields, a finite half is too small by the difference of the biases.
        int moved = ((int) bits & 0x8000) << 16 | ((int) bits & 0x7FFF) << 13;
        boolean finite = (bits & 0x7C00) != 0x7C00;
        yield finite
            ? Math.scalb(Float.intBitsToFloat(moved), bias(Real.F32) - bias(type))
            : Float.intBitsToFloat(moved | 0x7F800000);
      }
    };
  }

  private static int bias(Real type) {
    return type == Real.F16 ? 15 : Float.MAX_EXPONENT;
  }

  private static int fractionBits(Real type) {
    return type == Real.F32 ? 23 : type == Real.F16 ? 10 : 7;
  }
}
