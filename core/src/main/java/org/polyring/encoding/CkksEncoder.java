package org.polyring.encoding;

import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;
import org.polyring.Poly;
import org.polyring.Ring;

/**
 * The canonical embedding of CKKS. Slot i of a polynomial m is m(z^(g^i)) / scale, where z is
 * exp(i pi / N) and g is the generator of the {@link Rotations}.
 *
 * <p>With n slots for n below N/2, m is a polynomial in x^(N/2n), so that the slots repeat with
 * period n. (A single slot under a generator that is 3 modulo 4 alternates with its conjugate.)
 *
 * <p>One encoder serves every modulus and level of its degree. Each call costs one complex FFT of n
 * points in double precision, allocates, and is variable-time. Immutable and thread-safe.
 */
public final class CkksEncoder {
  // Let y = x^(N/2n) and w = exp(i pi / 2n). At y = w^(4j+1), y^n is i, so m takes the value
  //   sum over k < n of (m_k + i m_(k+n)) w^k exp(2 pi i jk / n):
  // a twist by w^k, then an FFT. The other roots, w^-(4j+1), give the conjugates.
  private final Rotations rotations;
  private final int slotCount;
  private final int stride;
  private final double[] cosines;
  private final double[] sines;

  /** The j of each slot. */
  private final int[] positions;

  /** For each slot, -1 if it is the conjugate of the value at its position, and otherwise 1. */
  private final double[] signs;

  private CkksEncoder(Rotations rotations, int slotCount) {
    this.rotations = rotations;
    this.slotCount = slotCount;
    stride = rotations.degree() / (2 * slotCount);
    cosines = new double[slotCount];
    sines = new double[slotCount];
    positions = new int[slotCount];
    signs = new double[slotCount];
    for (int k = 0; k < slotCount; k++) {
      double angle = Math.PI * k / (2 * slotCount);
      cosines[k] = StrictMath.cos(angle);
      sines[k] = StrictMath.sin(angle);
      int exponent = rotations.element(k);
      int sign = exponent % 4 == 1 ? 1 : -1;
      positions[k] = Math.floorMod(sign * exponent, 4 * slotCount) / 4;
      signs[k] = sign;
    }
  }

  /** The encoder with all N/2 slots, in SEAL's order. */
  public static CkksEncoder of(int degree) {
    return of(Rotations.of(degree), degree / 2);
  }

  /**
   * The encoder with a chosen slot order and number of slots.
   *
   * @param slotCount a power of two from 1 to N/2
   */
  public static CkksEncoder of(Rotations rotations, int slotCount) {
    int most = rotations.degree() / 2;
    if (slotCount < 1 || slotCount > most || Integer.bitCount(slotCount) != 1) {
      throw new IllegalArgumentException(
          "slotCount is %d; it must be a power of two from 1 to %d".formatted(slotCount, most));
    }
    return new CkksEncoder(rotations, slotCount);
  }

  /** The number of slots. */
  public int slotCount() {
    return slotCount;
  }

  /** The automorphisms that move this encoder's slots. */
  public Rotations rotations() {
    return rotations;
  }

  /** Encodes real values; see {@link #encode(double[], double[], double, Ring)}. */
  public Poly encode(double[] real, double scale, Ring ring) {
    return encode(real, new double[real.length], scale, ring);
  }

  /**
   * Encodes at most {@link #slotCount} complex values. The remaining slots are zero.
   *
   * @param ring x^N + 1 with any modulus
   * @throws IllegalArgumentException if a value is NaN or infinite, or if a scaled coefficient
   *     reaches q/2 and so would not decode
   */
  public Poly encode(double[] real, double[] imaginary, double scale, Ring ring) {
    requireRing(ring);
    if (real.length != imaginary.length || real.length > slotCount) {
      throw new IllegalArgumentException(
          "there are %d real and %d imaginary parts; give equally many, and at most %d"
              .formatted(real.length, imaginary.length, slotCount));
    }
    double[] integers = FixedPoint.round(interpolate(real, imaginary), scale);
    var span = FixedPoint.exact(FixedPoint.magnitude(integers)).shiftLeft(1);
    if (ring.hasModulus() && span.compareTo(ring.modulus()) >= 0) {
      throw new IllegalArgumentException(
          "the scaled values do not fit the modulus of %d bits; lower the scale or use a larger modulus"
              .formatted(ring.modulus().bitLength()));
    }
    return FixedPoint.fromIntegers(integers, ring);
  }

  /** The real parts of the slots. */
  public double[] decode(Poly plaintext, double scale) {
    double[] real = new double[slotCount];
    decode(plaintext, scale, real, new double[slotCount]);
    return real;
  }

  /**
   * Writes the slots into two arrays of length {@link #slotCount}. With sparse slots, coefficients
   * between the powers of x^(N/2n) hold only noise and are ignored.
   */
  public void decode(Poly plaintext, double scale, double[] real, double[] imaginary) {
    requireRing(plaintext.ring());
    if (real.length != slotCount || imaginary.length != slotCount || real == imaginary) {
      throw new IllegalArgumentException(
          "real and imaginary must be two separate arrays of length %d; their lengths are %d and %d"
              .formatted(slotCount, real.length, imaginary.length));
    }
    double[] coefficients = FixedPoint.decode(plaintext, scale);
    double[][] points = new double[2][slotCount];
    for (int k = 0; k < slotCount; k++) {
      double low = coefficients[k * stride];
      double high = coefficients[(k + slotCount) * stride];
      if (!Double.isFinite(low) || !Double.isFinite(high)) {
        throw new IllegalArgumentException(
            "the plaintext over the scale exceeds the range of a double; check the scale and the key");
      }
      points[0][k] = low * cosines[k] - high * sines[k];
      points[1][k] = low * sines[k] + high * cosines[k];
    }
    // Commons Math's inverse has the positive exponent, and divides by n.
    transform(points, TransformType.INVERSE);
    for (int slot = 0; slot < slotCount; slot++) {
      real[slot] = points[0][positions[slot]] * slotCount;
      imaginary[slot] = points[1][positions[slot]] * slotCount * signs[slot];
    }
  }

  /** The N real coefficients of the polynomial with these slots. */
  private double[] interpolate(double[] real, double[] imaginary) {
    double[][] points = new double[2][slotCount];
    for (int slot = 0; slot < real.length; slot++) {
      if (!Double.isFinite(real[slot]) || !Double.isFinite(imaginary[slot])) {
        throw new IllegalArgumentException(
            "slot %d is NaN or infinite; only finite values can be encoded".formatted(slot));
      }
      points[0][positions[slot]] = real[slot] / slotCount;
      points[1][positions[slot]] = imaginary[slot] / slotCount * signs[slot];
    }
    transform(points, TransformType.FORWARD);
    double[] coefficients = new double[rotations.degree()];
    for (int k = 0; k < slotCount; k++) {
      coefficients[k * stride] = points[0][k] * cosines[k] + points[1][k] * sines[k];
      coefficients[(k + slotCount) * stride] = points[1][k] * cosines[k] - points[0][k] * sines[k];
    }
    return coefficients;
  }

  private static void transform(double[][] points, TransformType direction) {
    FastFourierTransformer.transformInPlace(points, DftNormalization.STANDARD, direction);
  }

  private void requireRing(Ring ring) {
    if (!ring.isNegacyclic() || ring.degree() != rotations.degree()) {
      throw new IllegalArgumentException(
          "this encoder needs a ring modulo x^%d + 1, but the ring is %s"
              .formatted(rotations.degree(), ring));
    }
  }
}
