package org.polyring.ntt.internal.fft;

/**
 * The powers of z = exp(2 pi i / 4n). Each comes from one sine or cosine of an angle up to pi/4, so
 * its error does not grow with n, and a quarter turn is exact.
 */
final class Roots {
  private final int points;
  private final double[] quadrant;

  Roots(int points) {
    this.points = points;
    quadrant = new double[points + 1];
    double step = Math.PI / (2 * points);
    for (int e = 0; e <= points; e++) {
      quadrant[e] =
          2 * e <= points ? StrictMath.cos(step * e) : StrictMath.sin(step * (points - e));
    }
  }

  /** The real part of z^e. */
  double cos(int e) {
    int angle = Math.abs(((e + 2 * points) & (4 * points - 1)) - 2 * points);
    return angle <= points ? quadrant[angle] : -quadrant[2 * points - angle];
  }

  /** The imaginary part of z^e. */
  double sin(int e) {
    return cos(e - points);
  }

  /** The e for which a stage splits one of its blocks into those modulo x^k - z^e and x^k + z^e. */
  int twiddle(int stage, int block) {
    return (points >> (stage + 1)) * exponent(stage, block);
  }

  /** After the last stage, the e for which a block is the value at z^e. */
  static int exponent(int stages, int block) {
    return 1 + 4 * (Integer.reverse(block) >>> 1 >>> (31 - stages));
  }
}
