package org.polyring.schemes.internal.lookup;

import org.polyring.torus.Torus;
import org.polyring.torus.TorusSwitch;

/**
 * Rounds a ciphertext under the short key from q to a smaller power of two, which for a lookup is 2N. Immutable and thread-safe.
 *
 * <p>Rounding adds the sum of r_i s_i to the phase, where r_i is how far word i of the mask moved.
 * That is public, and a uniform bit s_i has the mean 1/2. The centred switch takes half the sum of
 * the r_i from the body, which leaves the sum of r_i (s_i - 1/2), with half the variance.
 *
 * <p>It then rounds the body down. An entry of a table covers the exponents from -w/2 to w/2 - 1
 * around its message, so the lookup is right exactly when the error before this last rounding is in
 * [-w/2, w/2): the body adds none.
 */
public final class ModulusSwitch {
  private final Torus torus;
  private final TorusSwitch rounding;
  private final boolean centred;

  private final int droppedBits;

  /** From a power of two, to 2 to the given power. */
  public ModulusSwitch(Torus torus, int bits, boolean centred) {
    this.torus = torus;
    this.centred = centred;
    rounding = TorusSwitch.of(torus, Torus.of(1L << bits));
    droppedBits = torus.modulus().getLowestSetBit() - bits;
  }

  /** The mask and then the body. */
  public long[] apply(long[] words) {
    long[] rounded = rounding.apply(words);
    if (centred) {
      int body = words.length - 1;
      long moved = 0; // Only an error far past any margin would not fit.
      for (int i = 0; i < body; i++) {
        moved += torus.center((rounded[i] << droppedBits) - words[i]);
      }
      rounded[body] = torus.reduce(words[body] - moved / 2) >>> droppedBits;
    }
    return rounded;
  }
}
