package org.polyring.schemes;

/**
 * An interval of values, with both ends included. An end is infinite where nothing is known.
 *
 * @param low the least value
 * @param high the greatest value
 */
public record Range(double low, double high) {
  /** Refuses NaN, and ends in the wrong order. */
  public Range {
    if (!(low <= high && low < Double.POSITIVE_INFINITY && high > Double.NEGATIVE_INFINITY)) {
      throw new IllegalArgumentException(
          "the range is [%s, %s], but its ends must be numbers in rising order"
              .formatted(low, high));
    }
    // Adding zero turns -0.0 into 0.0.
    low += 0.0;
    high += 0.0;
  }

  /** From -magnitude to magnitude. */
  public static Range within(double magnitude) {
    return new Range(-magnitude, magnitude);
  }

  /** The largest absolute value. */
  public double magnitude() {
    return Math.max(-low, high);
  }

  /** Whether a value lies in this range. */
  public boolean contains(double value) {
    return low <= value && value <= high;
  }

  @Override
  public String toString() {
    return "[" + text(low) + ", " + text(high) + "]";
  }

  private static String text(double end) {
    return end == Math.rint(end) && Math.abs(end) < 1e15
        ? Long.toString((long) end)
        : Double.toString(end);
  }
}
