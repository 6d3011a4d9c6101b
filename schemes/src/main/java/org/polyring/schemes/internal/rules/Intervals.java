package org.polyring.schemes.internal.rules;

import org.polyring.schemes.Range;

/** Interval arithmetic. Its roundings are not directed, so whoever compares ranges leaves a margin. */
public final class Intervals {
  public static final Range ZERO = new Range(0, 0);
  public static final Range ANY = Range.within(Double.POSITIVE_INFINITY);

  private Intervals() {}

  /** A range that a user gives for inputs, or vouches for. */
  public static Range declared(double low, double high) {
    var range = new Range(low, high);
    if (range.magnitude() > 0x1p100) {
      throw new IllegalArgumentException("the range is " + range + ", but must lie within ±2^100");
    }
    return range;
  }

  /** The least power of two that is no smaller. It is all that an operand in the clear gives away. */
  public static double coarse(double magnitude) {
    if (magnitude == 0 || Double.isInfinite(magnitude)) {
      return magnitude;
    }
    double power = Math.scalb(1.0, Math.getExponent(magnitude));
    return power >= magnitude ? power : 2 * power;
  }

  static Range sum(Range a, Range b) {
    return between(a.low() + b.low(), a.high() + b.high());
  }

  static Range product(Range a, Range b) {
    double p = times(a.low(), b.low()), q = times(a.low(), b.high());
    double r = times(a.high(), b.low()), s = times(a.high(), b.high());
    return between(
        Math.min(Math.min(p, q), Math.min(r, s)), Math.max(Math.max(p, q), Math.max(r, s)));
  }

  static Range square(Range a) {
    double least = a.contains(0) ? 0 : Math.min(Math.abs(a.low()), Math.abs(a.high()));
    return between(least * least, a.magnitude() * a.magnitude());
  }

  static Range withZero(Range a) {
    return new Range(Math.min(0, a.low()), Math.max(0, a.high()));
  }

  /** An infinite end stands for a finite value, so zero times it is zero. */
  static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
  }

  /** Whether a range lies in another, but for roundings. */
  public static boolean isWithin(Range inner, Range outer) {
    double slack = 0x1p-40 * (outer.high() - outer.low());
    return inner.low() >= outer.low() - slack && inner.high() <= outer.high() + slack;
  }

  /** An end that has overflowed towards the other is still a bound at the largest double. */
  private static Range between(double low, double high) {
    return new Range(Math.min(low, Double.MAX_VALUE), Math.max(high, -Double.MAX_VALUE));
  }
}
