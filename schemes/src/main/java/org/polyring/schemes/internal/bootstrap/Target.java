package org.polyring.schemes.internal.bootstrap;

import org.polyring.schemes.internal.Bits;

/**
 * The precision that a bootstrap aims for, and the period that allows it. Names that end in Bits are
 * logarithms.
 *
 * @param multiplier the integer by which the message is multiplied before the raise
 * @param period the lowest modulus in the units of the message: the period of the reduction
 * @param gainBits how much larger an error of the reduction is in a slot, relative to the range
 * @param precisionBits relative to the range
 * @param error the deviation that a real or imaginary part gains, before the last rescale
 */
record Target(long multiplier, double period, double gainBits, double precisionBits, double error) {
  /** How much less precise a bootstrap is than a rescale. Each bit less takes some 28 of modulus. */
  private static final double LOSS_BITS = 1.5;

  /** The precision of the reduction that scales and constants held in doubles allow. */
  private static final double MAX_REDUCTION_BITS = 44;

  /** The least ratio of the lowest modulus to the largest scaled value: five bits, less what the scales may drift. */
  private static final double LEAST_RATIO = 28;

  static Target of(Goal goal) {
    double range = goal.range();
    double rescaleBits = Bits.of(Math.min(goal.inputScale(), goal.outputScale()))
        - goal.noiseBits(goal.degree() / 2);
    double wantedBits = Math.min(goal.enoughBits(), Math.max(8, rescaleBits - LOSS_BITS));

    // The least period at which the arcsine's missing terms stay below that precision.
    double ratioBits = (Math.min(wantedBits, 30) + Bits.of(2 * arcsineError(1))) / 4;
    long multiplier = Math.max(1, (long) (room(goal) / StrictMath.pow(2, ratioBits)));
    double period = goal.modulus() / (goal.inputScale() * (double) multiplier);

    double gainBits = Bits.of(period / range) + goal.sumBits();
    double precisionBits = Math.min(wantedBits, MAX_REDUCTION_BITS - gainBits);
    double error =
        range * Math.hypot(StrictMath.pow(2, -precisionBits), arcsineError(period / range));
    return new Target(multiplier, period, gainBits, precisionBits, error);
  }

  /** The integer by which real values are multiplied before the raise, once their conjugate is added. */
  long realMultiplier() {
    return (multiplier + 1) / 2;
  }

  /** How much larger that makes the message than the multiplier does. */
  double realExcess() {
    return 2.0 * realMultiplier() / multiplier;
  }

  /**
   * Whether real values keep to the error. A larger message stands clearer of the noise, but the arcsine falls
   * further short of it, though only in one of the two parts of a slot.
   */
  boolean allowsRealExcess(double range) {
    double noise = StrictMath.pow(2, -precisionBits) / realExcess();
    double shortfall = arcsineError(period / range / realExcess());
    return range * Math.hypot(noise, shortfall / Math.sqrt(2)) <= error;
  }

  /** The lowest modulus over the largest scaled value. */
  private static double room(Goal goal) {
    double room = goal.modulus() / (goal.inputScale() * goal.range());
    if (room < LEAST_RATIO) {
      throw new IllegalArgumentException(
          "bootstrapping values up to %s needs a lowest modulus of %.0f bits or more, but it has %.0f; enlarge it, or lower the range or the scale"
              .formatted(
                  goal.range(),
                  Math.ceil(Bits.of(LEAST_RATIO * goal.inputScale() * goal.range())),
                  Bits.of(goal.modulus())));
    }
    return room;
  }

  /** How far s + s^3/6 falls short of the arcsine, for a coefficient of 1 and this period. */
  private static double arcsineError(double period) {
    return 3.0 / 40 * StrictMath.pow(2 * Math.PI / period, 4);
  }
}
