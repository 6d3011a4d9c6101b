package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.Arrays;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.RealCombination;

/**
 * Garner's conversion for odd moduli that doubles can hold. The centred x is d0 + d1·q0 + d2·q0·q1 + ...,
 * where each digit is a centred residue too. The digits are the reals of a {@link RealCombination}.
 *
 * <p>As in {@link MixedRadix}, no step rounds or branches. Immutable and thread-safe.
 */
public final class BalancedRadix {
  private final long[] moduli;

  /** Digit i from the digits before it and residue i. */
  private final RealCombination[] steps;

  /** Takes pairwise coprime moduli that {@link #suits}. */
  public BalancedRadix(long[] moduli) {
    this.moduli = moduli.clone();
    steps = new RealCombination[moduli.length];
    for (int i = 0; i < moduli.length; i++) {
      Modulus q = Modulus.of(moduli[i]);
      long inverse = q.inverse(places(q, q.reduce(1), i + 1)[i]);
      long[] weights = places(q, q.negate(inverse), i + 1);
      weights[i] = inverse;
      steps[i] = new RealCombination(moduli[i], weights);
    }
  }

  /** Whether a modulus can be one of a radix, or a target. */
  public static boolean suits(BigInteger q) {
    return q.testBit(0) && q.bitLength() < Long.SIZE && RealCombination.suits(q.longValue());
  }

  /** The weights of the first digits modulo a target, times a residue of that. */
  private long[] places(Modulus target, long factor, int count) {
    long[] places = new long[count];
    Arrays.setAll(
        places,
        i -> i == 0 ? factor : target.multiply(places[i - 1], target.reduce(moduli[i - 1])));
    return places;
  }

  /** Writes the rows of digits, which may be the residues' own. */
  public void digits(long[][] residues, long[][] digits) {
    try (Scratch scratch = Scratch.open()) {
      long[] sum = scratch.row(digits[0].length);
      for (int i = 0; i < steps.length; i++) {
        steps[i].center(residues[i], digits[i]);
        if (i > 0) {
          steps[i].apply(digits, sum);
          steps[i].center(sum, digits[i]);
        }
      }
    }
  }

  /** The map from digits to the centred x times a residue of the target. */
  public RealCombination centered(Modulus target, long factor) {
    return new RealCombination(target.value(), places(target, factor, moduli.length));
  }
}
