package org.polyring.ntt.internal.fft;

/**
 * One or two stages of butterflies, in Pease's constant geometry: going forward, a pass reads one
 * group from each half or quarter of an array and writes them side by side into another. So every
 * pass is one flat loop.
 *
 * <p>Butterflies within a group first <i>trade</i>: the lanes with one bit set in the array's first
 * half change places with the lanes that have it clear in the second.
 */
final class Pass {
  final int radix;

  /** The bit of the lane number that is traded on loading, or 0. */
  final int trade;

  /**
   * For radix 2, a point for each butterfly, in groups. For radix 4, the real and imaginary parts
   * of w and u for each block, where the first stage multiplies by w and the second by u and iu.
   */
  final double[] twiddles;

  Pass(int radix, int trade, double[] twiddles) {
    this.radix = radix;
    this.trade = trade;
    this.twiddles = twiddles;
  }

  /** Where a trade takes point p from, among points whose half is given. */
  static int traded(int p, int trade, int half) {
    int leaves = (p & trade) != 0 ? 1 : 0, second = trade != 0 && p >= half ? 1 : 0;
    return p + (leaves - second) * (half - trade);
  }

  /** The index of a point's real part. */
  static int place(int p, int lanes) {
    return p + (p & -lanes);
  }
}
