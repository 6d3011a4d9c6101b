package org.polyring.schemes.internal.rules;

import java.math.BigInteger;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Range;
import org.polyring.schemes.internal.Bits;

/**
 * A number in the clear, ready to be a factor or a term.
 *
 * @param value what the caller gave
 * @param integer what the polynomials are multiplied by, or what is added to the phase
 * @param noise the error of the encoding, and its peak
 * @param range what the rules may know of the value
 */
public record Scalar(
    Number value, double scale, BigInteger integer, NoiseEstimate noise, Range range) {
  public static final Scalar ONE = integer(BigInteger.ONE);
  public static final Scalar MINUS_ONE = integer(BigInteger.ONE.negate());

  /** A number whose value the rules may know: a circuit's own, and no user's. */
  static Scalar known(Number value, double scale, BigInteger integer, NoiseEstimate noise) {
    double exact = Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value.doubleValue()));
    return new Scalar(value, scale, integer, noise, new Range(exact, exact));
  }

  /** A factor that is exact in every scheme, and leaves the scale as it is. */
  public static Scalar integer(BigInteger k) {
    return known(k, 1, k, new NoiseEstimate(Double.NEGATIVE_INFINITY, Bits.of(k)));
  }

  /** A whole number, whatever its class. */
  public static BigInteger exactly(Number whole) {
    return whole instanceof BigInteger wide ? wide : BigInteger.valueOf(whole.longValue());
  }

  /** The same with only a coarse size for the rules. Whole numbers from -1 to 1 look alike. */
  Scalar hidden(double errorBits) {
    double size = range.magnitude();
    return new Scalar(
        value,
        scale,
        integer,
        new NoiseEstimate(errorBits, Math.max(0, Math.ceil(noise.peakBits()))),
        Range.within(size == 0 ? 1 : Intervals.coarse(size)));
  }
}
