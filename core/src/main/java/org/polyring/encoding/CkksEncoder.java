package org.polyring.encoding;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Limits;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.fft.Fft;

/**
 * The canonical embedding of CKKS. Slot i of a polynomial m is m(z^(g^i)) / scale, where z is
 * exp(i pi / N) and g is the generator of the {@link Rotations}.
 *
 * <p>With n slots for n below N/2, m is a polynomial in x^(N/2n), so that the slots repeat with
 * period n. (A single slot under a generator that is 3 modulo 4 alternates with its conjugate.)
 *
 * <p>One encoder serves every modulus and level of its degree. Each call costs one complex FFT of n
 * points in double precision, and is variable-time. Where the limbs are odd words, a warm call into
 * given results allocates nothing; other rings go through BigInteger. Immutable and thread-safe.
 */
public final class CkksEncoder {
  /** Decoding first tries the limbs that hold coefficients of this many times the scale. */
  private static final double USUAL_SIZE = 0x1p8;

  private static final double[] NONE = {};

  // Let y = x^(N/2n) and w = exp(i pi / 2n). The FFT gives the values of m at y = w^(4j+1). The
  // other roots, w^-(4j+1), give their conjugates.
  private final Rotations rotations;
  private final int slotCount;
  private final Fft fft;

  /** For each slot, the FFT's point. */
  private final int[] positions;

  /** For each slot, -1 if it is the conjugate of the value at its position, and otherwise 1. */
  private final double[] signs;

  /** The constants of the rings seen so far. */
  private final Map<Ring, Residues> residues = new ConcurrentHashMap<>();

  private CkksEncoder(Rotations rotations, int slotCount) {
    this.rotations = rotations;
    this.slotCount = slotCount;
    fft = Fft.of(slotCount);
    int[] points = new int[slotCount];
    for (int p = 0; p < slotCount; p++) {
      points[fft.exponent(p) / 4] = p;
    }
    positions = new int[slotCount];
    signs = new double[slotCount];
    for (int slot = 0; slot < slotCount; slot++) {
      int exponent = rotations.element(slot);
      int sign = exponent % 4 == 1 ? 1 : -1;
      positions[slot] = points[Math.floorMod(sign * exponent, 4 * slotCount) / 4];
      signs[slot] = sign;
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
    requireRing(ring);
    return encode(real, scale, ring.zero());
  }

  /** As {@link #encode(double[], double, Ring)}, into {@code out}, which it returns. */
  public Poly encode(double[] real, double scale, Poly out) {
    return encodeSlots(real, NONE, scale, out);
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
    return encode(real, imaginary, scale, ring.zero());
  }

  /** As {@link #encode(double[], double[], double, Ring)}, into {@code out}, which it returns. */
  public Poly encode(double[] real, double[] imaginary, double scale, Poly out) {
    if (real.length != imaginary.length) {
      throw new IllegalArgumentException(
          "there are %d real and %d imaginary parts; give equally many"
              .formatted(real.length, imaginary.length));
    }
    return encodeSlots(real, imaginary, scale, out);
  }

  /** The real parts of the slots. */
  public double[] decode(Poly plaintext, double scale) {
    return decode(plaintext, scale, new double[slotCount]);
  }

  /** As {@link #decode(Poly, double)}, into {@code out} of length n, which it returns. */
  public double[] decode(Poly plaintext, double scale, double[] out) {
    if (out.length != slotCount) {
      throw new IllegalArgumentException(
          "out has length %d, but there are %d slots".formatted(out.length, slotCount));
    }
    decodeSlots(plaintext, scale, out, NONE);
    return out;
  }

  /**
   * Writes the slots into two arrays of length {@link #slotCount}. With sparse slots, coefficients
   * between the powers of x^(N/2n) hold only noise and are ignored.
   */
  public void decode(Poly plaintext, double scale, double[] real, double[] imaginary) {
    if (real.length != slotCount || imaginary.length != slotCount || real == imaginary) {
      throw new IllegalArgumentException(
          "real and imaginary must be two separate arrays of length %d; their lengths are %d and %d"
              .formatted(slotCount, real.length, imaginary.length));
    }
    decodeSlots(plaintext, scale, real, imaginary);
  }

  private Poly encodeSlots(double[] real, double[] imaginary, double scale, Poly out) {
    requireRing(out.ring());
    FixedPoint.requireScale(scale);
    if (real.length > slotCount) {
      throw new IllegalArgumentException(
          "%d values do not fit %d slots".formatted(real.length, slotCount));
    }
    try (Scratch scratch = Scratch.open()) {
      double[] values = scratch.reals(2 * slotCount), integers = scratch.reals(2 * slotCount);
      Arrays.fill(values, 0);
      double share = 1.0 / slotCount;
      for (int slot = 0; slot < real.length; slot++) {
        values[fft.real(positions[slot])] = finite(real, slot) * share;
      }
      for (int slot = 0; slot < imaginary.length; slot++) {
        values[fft.imaginary(positions[slot])] = finite(imaginary, slot) * share * signs[slot];
      }
      double[] points = fft.inverse(values, scratch.reals(2 * slotCount));
      for (int k = 0; k < slotCount; k++) {
        integers[k] = Math.rint(points[fft.real(k)] * scale);
        integers[slotCount + k] = Math.rint(points[fft.imaginary(k)] * scale);
      }
      return store(integers, out);
    }
  }

  private static double finite(double[] values, int slot) {
    if (!Double.isFinite(values[slot])) {
      throw new IllegalArgumentException(
          "slot %d is NaN or infinite; only finite values can be encoded".formatted(slot));
    }
    return values[slot];
  }

  private Poly store(double[] integers, Poly out) {
    Ring ring = out.ring();
    double magnitude = FixedPoint.magnitude(integers);
    if (!Double.isFinite(magnitude)) {
      throw new IllegalArgumentException(
          "the scaled values exceed the range of a double; lower the scale");
    }
    if (Residues.serves(ring) && residues(ring).holds(magnitude)) {
      residues(ring).store(integers, magnitude, out);
      return out;
    }
    if (ring.hasModulus()
        && FixedPoint.exact(magnitude).shiftLeft(1).compareTo(ring.modulus()) >= 0) {
      throw new IllegalArgumentException(
          "the scaled values do not fit the modulus of %d bits; lower the scale or use a larger modulus"
              .formatted(ring.modulus().bitLength()));
    }
    double[] spread = new double[ring.degree()];
    for (int k = 0; k < integers.length; k++) {
      spread[k * (spread.length / integers.length)] = integers[k];
    }
    return FixedPoint.fromIntegers(spread, ring).copyTo(out);
  }

  private void decodeSlots(Poly plaintext, double scale, double[] real, double[] imaginary) {
    requireRing(plaintext.ring());
    FixedPoint.requireScale(scale);
    try (Scratch scratch = Scratch.open()) {
      double[] coefficients = scratch.reals(2 * slotCount), points = scratch.reals(2 * slotCount);
      double[] values = scratch.reals(2 * slotCount);
      load(plaintext, scale, coefficients);
      for (int k = 0; k < slotCount; k++) {
        points[fft.real(k)] = coefficients[k];
        points[fft.imaginary(k)] = coefficients[slotCount + k];
      }
      fft.forward(points, coefficients, values);
      // Adding zero clears the sign of a zero, which depends on the backend.
      for (int slot = 0; slot < real.length; slot++) {
        real[slot] = values[fft.real(positions[slot])] + 0.0;
      }
      for (int slot = 0; slot < imaginary.length; slot++) {
        imaginary[slot] = values[fft.imaginary(positions[slot])] * signs[slot] + 0.0;
      }
    }
  }

  /** The 2n centred coefficients over the scale. */
  private void load(Poly plaintext, double scale, double[] out) {
    if (Residues.serves(plaintext.ring())) {
      residues(plaintext.ring()).load(plaintext, scale * USUAL_SIZE, out);
      for (int k = 0; k < out.length; k++) {
        out[k] /= scale;
      }
      if (Double.isFinite(FixedPoint.magnitude(out))) {
        return;
      }
    }
    // This also serves integers that only the scale brings within the range of a double.
    double[] all = FixedPoint.decode(plaintext, scale);
    Arrays.setAll(out, k -> all[k * (all.length / out.length)]);
    if (!Double.isFinite(FixedPoint.magnitude(out))) {
      throw new IllegalArgumentException(
          "the plaintext over the scale exceeds the range of a double; check the scale and the key");
    }
  }

  private Residues residues(Ring ring) {
    if (residues.size() > Limits.MAX_LIMBS) { // More rings than any chain has levels.
      residues.clear();
    }
    return residues.computeIfAbsent(ring, Residues::new);
  }

  private void requireRing(Ring ring) {
    if (!ring.isNegacyclic() || ring.degree() != rotations.degree()) {
      throw new IllegalArgumentException(
          "this encoder needs a ring modulo x^%d + 1, but the ring is %s"
              .formatted(rotations.degree(), ring));
    }
  }
}
