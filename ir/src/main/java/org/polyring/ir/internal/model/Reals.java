package org.polyring.ir.internal.model;

import java.math.BigDecimal;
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
    if (type == Real.F32) {
      return (float) x;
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

  /** Rounds a decimal once. Rounding it to odd first keeps the second rounding from a false tie. */
  public static double round(BigDecimal x, Real type) {
    double near = x.doubleValue();
    boolean even = (Double.doubleToLongBits(near) & 1) == 0;
    if (type != Real.F64 && even && near != 0 && Double.isFinite(near)) {
      int side = x.compareTo(new BigDecimal(near));
      near = side == 0 ? near : Math.nextAfter(near, side * Double.POSITIVE_INFINITY);
    }
    return round(near, type);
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

  /** Undoes {@link #fromBits}. */
  public static long toBits(double x, Real type) {
    return switch (type) {
      case F64 -> Double.doubleToLongBits(x);
      case F32 -> Float.floatToIntBits((float) x);
      case BF16 -> Float.floatToIntBits((float) x) >> 16;
      case F16 -> {
        int moved = Float.floatToIntBits((float) Math.scalb(x, bias(type) - bias(Real.F32)));
        yield (moved >> 16 & 0x8000) | (moved >> 13 & 0x7FFF);
      }
    };
  }

  private static int bias(Real type) {
    return type == Real.F16 ? 15 : Float.MAX_EXPONENT;
  }

  private static int fractionBits(Real type) {
    return type == Real.F16 ? 10 : 7;
  }
}
