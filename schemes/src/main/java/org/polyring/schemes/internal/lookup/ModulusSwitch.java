package org.polyring.schemes.internal.lookup;

import org.polyring.Ring;
import org.polyring.torus.Torus;
import org.polyring.torus.TorusSwitch;

/**
 * Rounds a ciphertext under the short key from q to 2N. Immutable and thread-safe.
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

  /** q/2N is 2 to this power. */
  private final int droppedBits;

  public ModulusSwitch(Ring ring, boolean centred) {
    this.centred = centred;
    torus = Torus.of(ring);
    rounding = TorusSwitch.of(torus, Torus.of(2L * ring.degree()));
    droppedBits =
        torus.modulus().getLowestSetBit() - Integer.numberOfTrailingZeros(2 * ring.degree());
  }

  /** The mask and then the body, in [0, 2N). */
  public long[] apply(long[] words) {
    long[] rounded = rounding.apply(words);
    if (centred) {
      int body = words.length - 1;
      long moved = 0; // Each term is at most q/4N in size, so the sum fits.
      for (int i = 0; i < body; i++) {
        moved += torus.center((rounded[i] << droppedBits) - words[i]);
      }
      rounded[body] = torus.reduce(words[body] - moved / 2) >>> droppedBits;
    }
    return rounded;
  }
}
