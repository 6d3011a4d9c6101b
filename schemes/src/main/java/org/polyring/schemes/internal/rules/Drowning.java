package org.polyring.schemes.internal.rules;

import org.polyring.schemes.NoiseException;

/** When the error of CKKS has drowned the values, or a product would let it. Immutable. */
public final class Drowning {
  /** An error drowns a result if it is over this fraction of it, or of 1 for a small one. */
  private static final double FRACTION = 1.0 / 16;

  public static final int MOST_UNSEEN_BITS = 8;

  private static final int LEAST_BITS_WHILE_UNSEEN = 16;

  private final CkksRules rules;

  Drowning(CkksRules rules) {
    this.rules = rules;
  }

  /** Refuses a product that blows up values which have certainly sunk below the error of a rescale. */
  public void requireSignal(Shape operand, Shape product) {
    double floor = errorFloor(operand);
    double magnitude = operand.contents().magnitude();
    double gain = product.contents().magnitude() / magnitude;
    if (magnitude > 0 && magnitude * FRACTION < floor && floor * gain > FRACTION) {
      throw new NoiseException(
          "this product would enlarge values that the error has drowned", advice());
    }
  }

  /** Refuses a factor that a scale rounds to zero, unless the product is too small to be seen anyway. */
  public void requireEncodable(Shape a, double factor, double scale) {
    if (Math.abs(factor) * scale <= 0.5
        && Math.abs(factor) * a.contents().magnitude() * FRACTION > errorFloor(a)) {
      throw new NoiseException(
          "the factor is so small that the scale rounds it to zero",
          "multiply by its square root twice, or " + rules.advice.largerScale);
    }
  }

  /** The error of a rescale, which no ciphertext stays far below. */
  private double errorFloor(Shape a) {
    return Math.pow(2, -rules.ladder.precisionBits(rules.model.fresh(), a.scale()));
  }

  /**
   * The error of real values, from that of their imaginary parts. The two are alike, unless a bootstrap has
   * dropped those parts. The real parts' may then be larger, though never past the estimate.
   */
  public double seenError(Shape a, double imaginary) {
    double most = Math.scalb(imaginary, a.unseenBits());
    return Math.max(imaginary, Math.min(most, Math.pow(2, -rules.precisionBits(a))));
  }

  /**
   * Whether so many bits of the error of a may go out of sight. With more, or with a larger error, {@link
   * #seenError} would come to refuse results that are right.
   */
  public boolean canAfford(Shape a, int unseenBits) {
    return unseenBits <= MOST_UNSEEN_BITS && rules.precisionBits(a) >= LEAST_BITS_WHILE_UNSEEN;
  }

  /**
   * The error of complex values, which decryption cannot see. It is the estimate, unless that is so small
   * beside the range that only its worst case makes it large.
   */
  public double unseenError(Shape a) {
    double error = Math.pow(2, -rules.precisionBits(a));
    return error > a.contents().magnitude() * 0x1p-16 ? error : 0;
  }

  /** Whether an error is large enough to drown some result. */
  public static boolean mayDrown(double error) {
    return error > FRACTION;
  }

  /** Refuses a result whose largest value this error drowns. */
  public void requireUndrowned(Shape a, double error, double largest) {
    if (error > FRACTION * Math.max(1, largest)) {
      throw new NoiseException("the error has drowned the result", strayAdvice(a) + advice());
    }
  }

  private String advice() {
    return rules.advice.largerScale
        + ", or keep the steps between from being far smaller or larger than the result";
  }

  static String strayAdvice(Shape a) {
    return a.slots().kind() == Slots.Kind.STRAY
        ? "where a total is added to a shorter vector, multiply that sum by an array of ones, which clears the unused slots; or else "
        : "";
  }
}
