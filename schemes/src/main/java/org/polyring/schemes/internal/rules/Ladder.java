package org.polyring.schemes.internal.rules;

import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Range;
import org.polyring.schemes.internal.Bits;

/**
 * The levels of CKKS that a program walks down, and the scale of each.
 *
 * @param scales from level 0 up to the fresh level
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never written.
public record Ladder(
    int slotCount,
    int scaleBits,
    double magnitudeBound,
    Range inputRange,
    int lowestLevel,
    double[] scales) {
  public int freshLevel() {
    return scales.length - 1;
  }

  public double scale(int level) {
    return level < scales.length ? scales[level] : Math.scalb(1.0, scaleBits);
  }

  /** The bits after the point that this noise leaves at a scale. */
  public double precisionBits(NoiseEstimate noise, double scale) {
    // A slot sums the 2n coefficients that decoding reads. Doubles limit the rest.
    return Math.min(50, Bits.of(scale) - noise.deviationBits() - Bits.of(2.0 * slotCount) / 2);
  }
}
