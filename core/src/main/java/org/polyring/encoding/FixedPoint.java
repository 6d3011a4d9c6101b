package org.polyring.encoding;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.polyring.Poly;
import org.polyring.Ring;

/**
 * Real coefficients as scaled integers, of any size, without the embedding of CKKS. It encodes
 * constants and coefficient vectors, and is variable-time.
 */
public final class FixedPoint {
  private FixedPoint() {}

  /**
   * The polynomial whose coefficients are the doubles {@code coefficients[i] * scale}, rounded to
   * the nearest integer (ties to even) and reduced exactly modulo q and f.
   *
   * @throws IllegalArgumentException if a product is NaN or infinite, or the scale is not positive
   */
  public static Poly encode(double[] coefficients, double scale, Ring ring) {
    return fromIntegers(round(coefficients, scale), ring);
  }

  /**
   * The centred coefficients divided by the scale. The sign is decided on integers, so it is right
   * even next to q/2. A quotient past the range of a double is infinite.
   */
  public static double[] decode(Poly poly, double scale) {
    requireScale(scale);
    return Arrays.stream(poly.toCenteredBigIntegers())
        .mapToDouble(value -> divide(value, scale))
        .toArray();
  }

  /** The scaled coefficients, as finite doubles without a fraction. */
  private static double[] round(double[] coefficients, double scale) {
    requireScale(scale);
    double[] integers = new double[coefficients.length];
    for (int i = 0; i < integers.length; i++) {
      integers[i] = Math.rint(coefficients[i] * scale);
      if (!Double.isFinite(integers[i])) {
        throw new IllegalArgumentException(
            "coefficient %d times the scale is NaN or infinite; it must be a finite double"
                .formatted(i));
      }
    }
    return integers;
  }

  static Poly fromIntegers(double[] integers, Ring ring) {
    if (magnitude(integers) < 0x1p63) {
      return ring.fromLongs(Arrays.stream(integers).mapToLong(x -> (long) x).toArray());
    }
    return ring.fromBigIntegers(
        Arrays.stream(integers).mapToObj(FixedPoint::exact).toArray(BigInteger[]::new));
  }

  /** The largest size, or NaN if there is one. Sizes are ordered as their bits are. */
  static double magnitude(double[] values) {
    long largest = 0;
    for (double value : values) {
      largest = Math.max(largest, Double.doubleToRawLongBits(value) & Long.MAX_VALUE);
    }
    return Double.longBitsToDouble(largest);
  }

  static BigInteger exact(double integer) {
    return new BigDecimal(integer).toBigInteger();
  }

  /** Divides mantissas and exponents apart, as the value alone may overflow a double. */
  private static double divide(BigInteger value, double scale) {
    int excess = Math.max(0, value.bitLength() - 2 * Long.SIZE);
    int exponent = Math.getExponent(scale);
    double quotient = value.shiftRight(excess).doubleValue() / Math.scalb(scale, -exponent);
    return Math.scalb(quotient, excess - exponent);
  }

  static void requireScale(double scale) {
    if (!(scale > 0 && Double.isFinite(scale))) {
      throw new IllegalArgumentException("scale is " + scale + "; it must be positive and finite");
    }
  }
}
