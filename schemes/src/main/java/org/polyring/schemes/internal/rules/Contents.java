package org.polyring.schemes.internal.rules;

import org.polyring.schemes.Range;

/**
 * What is known of the values in a ciphertext or an operand. It follows from declared ranges and coarse
 * sizes, and never from an encrypted value.
 *
 * @param range of the real parts, in all slots that are not known to hold zero
 * @param imaginary bounds the imaginary parts there; it is zero for real values
 * @param vouched whether the range is a user's own claim, which no arithmetic has widened since
 */
public record Contents(Range range, double imaginary, boolean vouched, Slots slots) {
  public static Contents real(Range range, Slots slots) {
    return new Contents(range, 0, false, slots);
  }

  /** Both parts are at most so large. */
  public static Contents complex(double magnitude, Slots slots) {
    return new Contents(Range.within(magnitude), magnitude, false, slots);
  }

  public boolean isReal() {
    return imaginary == 0;
  }

  /** The largest absolute value. */
  public double magnitude() {
    return Math.hypot(range.magnitude(), imaginary);
  }

  public Contents withSlots(Slots other) {
    return new Contents(range, imaginary, vouched, other);
  }

  /** Values of the same kind, real or complex, whose parts are at most so large. */
  public Contents within(double magnitude) {
    return isReal() ? real(Range.within(magnitude), slots) : complex(magnitude, slots);
  }

  /** With a range that the user vouches for, in both parts. */
  public Contents assumed(Range claim) {
    return new Contents(claim, Math.min(imaginary, claim.magnitude()), true, slots);
  }

  Contents plus(Contents other) {
    if (slots.support() == 0 || other.slots.support() == 0) {
      return slots.support() == 0 ? other : this;
    }
    Slots sum = slots.plus(other.slots);
    return new Contents(
        Intervals.sum(rangeOver(sum), other.rangeOver(sum)),
        imaginary + other.imaginary,
        false,
        sum);
  }

  Contents times(Contents other) {
    Slots product = slots.times(other.slots);
    Range a = rangeOver(product), b = other.rangeOver(product);
    Range cross = Range.within(Intervals.times(imaginary, other.imaginary));
    return new Contents(
        Intervals.sum(Intervals.product(a, b), cross),
        Intervals.times(a.magnitude(), other.imaginary) + Intervals.times(imaginary, b.magnitude()),
        false,
        product);
  }

  Contents squared() {
    return isReal() ? real(Intervals.square(range), slots) : times(this);
  }

  /** Times a number in this range. */
  Contents times(Range factor) {
    return new Contents(
        Intervals.product(range, factor),
        Intervals.times(imaginary, factor.magnitude()),
        false,
        slots);
  }

  /** The sums of up to so many slots each, which land in the given ones. */
  public Contents summed(int terms, Slots result) {
    boolean exact = result.kind() == Slots.Kind.TOTAL || slots.isFull();
    return times(new Range(exact ? terms : 0, terms)).withSlots(result);
  }

  /** The range over some slots, of which this may leave a few zero. */
  private Range rangeOver(Slots wider) {
    return slots.support() < wider.support() ? Intervals.withZero(range) : range;
  }
}
