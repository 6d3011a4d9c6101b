package org.polyring.schemes.internal.rules;

import java.math.BigInteger;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;

/**
 * A number in the clear, ready to be a factor or a term.
 *
 * @param value what the caller gave
 * @param integer what the polynomials are multiplied by, or what is added to the phase
 */
public record Scalar(Number value, BigInteger integer, Operand operand) {
  public static final Scalar ONE = integer(BigInteger.ONE);
  public static final Scalar MINUS_ONE = integer(BigInteger.ONE.negate());

  /** A factor that is exact in every scheme, and leaves the scale as it is. */
  public static Scalar integer(BigInteger k) {
    var exact = new NoiseEstimate(Double.NEGATIVE_INFINITY, Bits.of(k));
    return new Scalar(k, k, new Operand(1, exact));
  }

  /** A whole number, whatever its class. */
  public static BigInteger exactly(Number whole) {
    return whole instanceof BigInteger wide ? wide : BigInteger.valueOf(whole.longValue());
  }
}
