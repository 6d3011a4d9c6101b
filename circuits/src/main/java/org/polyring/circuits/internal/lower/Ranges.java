package org.polyring.circuits.internal.lower;

import org.polyring.schemes.Range;

/** Interval arithmetic. Its roundings count among the errors of each step. */
public final class Ranges {
  public static final Range UNIT = new Range(0, 1);

  private Ranges() {}

  public static double width(Range a) {
    return a.high() - a.low();
  }

  public static double middle(Range a) {
    return a.low() / 2 + a.high() / 2;
  }

  static Range between(double a, double b) {
    return new Range(Math.min(a, b), Math.max(a, b));
  }

  public static Range sum(Range a, Range b) {
    return new Range(a.low() + b.low(), a.high() + b.high());
  }

  public static Range product(Range a, Range b) {
    return hull(
        between(a.low() * b.low(), a.low() * b.high()),
        between(a.high() * b.low(), a.high() * b.high()));
  }

  public static Range abs(Range a) {
    return new Range(Math.max(0, Math.max(a.low(), -a.high())), a.magnitude());
  }

  public static Range square(Range a) {
    return product(abs(a), abs(a));
  }

  public static Range max(Range a, Range b) {
    return new Range(Math.max(a.low(), b.low()), Math.max(a.high(), b.high()));
  }

  static Range hull(Range a, Range b) {
    return new Range(Math.min(a.low(), b.low()), Math.max(a.high(), b.high()));
  }

  /** Of a weighted sum of values in a, given the sums of the positive and of the negative weights. */
  static Range weighted(Range a, double positive, double negative) {
    return new Range(
        positive * a.low() + negative * a.high(), positive * a.high() + negative * a.low());
  }

  public static Range weighted(Range a, Numbers weights, int length) {
    return weighted(
        a, weights.sum(length, w -> Math.max(w, 0)), weights.sum(length, w -> Math.min(w, 0)));
  }

  /** Zero, which a product needs, unless the values are so far from it that bits would be lost. */
  static double pivot(Range a) {
    return Math.abs(middle(a)) <= width(a) ? 0 : middle(a);
  }
}
