package org.polyring.sampling;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import org.polyring.Poly;

/**
 * The size of an error term. Sums are exact, on {@code BigInteger}, so measuring is variable-time
 * and meant for experiments. Immutable and thread-safe.
 */
public final class Noise {
  private final BigInteger infinityNorm;
  private final double mean;
  private final double variance;

  private Noise(BigInteger[] values) {
    BigInteger largest = BigInteger.ZERO;
    BigInteger sum = BigInteger.ZERO;
    BigInteger squares = BigInteger.ZERO;
    for (BigInteger value : values) {
      largest = largest.max(value.abs());
      sum = sum.add(value);
      squares = squares.add(value.multiply(value));
    }
    BigInteger count = BigInteger.valueOf(Math.max(1, values.length));
    infinityNorm = largest;
    mean = quotient(sum, count);
    variance = quotient(squares.multiply(count).subtract(sum.pow(2)), count.pow(2));
  }

  /** Measures the coefficients, each taken in (-q/2, q/2]. */
  public static Noise of(Poly error) {
    return new Noise(error.toCenteredBigIntegers());
  }

  /** Measures signed values. No values measure as zero. */
  public static Noise of(long... errors) {
    return new Noise(
        Arrays.stream(errors).mapToObj(BigInteger::valueOf).toArray(BigInteger[]::new));
  }

  /** The largest absolute value. */
  public BigInteger infinityNorm() {
    return infinityNorm;
  }

  /** The base-2 logarithm of the infinity norm; negative infinity when there is no noise. */
  public double bits() {
    int excess = Math.max(0, infinityNorm.bitLength() - Long.SIZE);
    return excess + Math.log(infinityNorm.shiftRight(excess).doubleValue()) / Math.log(2);
  }

  /** The mean, which shows a bias. */
  public double mean() {
    return mean;
  }

  /** The mean squared distance from the mean; infinite if it exceeds the range of a double. */
  public double variance() {
    return variance;
  }

  private static double quotient(BigInteger dividend, BigInteger divisor) {
    return new BigDecimal(dividend)
        .divide(new BigDecimal(divisor), MathContext.DECIMAL128)
        .doubleValue();
  }

  @Override
  public String toString() {
    return "noise of %.1f bits, mean %.3g, variance %.3g".formatted(bits(), mean, variance);
  }
}
