package org.polyring.torus;

import java.util.List;
import org.polyring.Ring;
import org.polyring.internal.Limits;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.fft.BitField;
import org.polyring.ntt.internal.fft.Fft;

/**
 * The steps of an external product by FFT, on plain arrays. A matrix's entries are held as
 * fractions of q, so that reducing a result is dropping its integer part.
 */
final class ExternalProduct {
  private static final double EPSILON = 0x1p-53;

  /** Whoever prepares an entry is taken to use it this often. */
  private static final int EXPECTED_USES = 16;

  /** Reads a signed digit that has been cut out already. */
  private static final BitField SIGNED =
      BitField.of(1L << (BitField.MAX_WIDTH - 1), 0, BitField.MAX_WIDTH);

  final Ring ring;
  final Gadget gadget;
  final Fft fft;
  final int rows;
  private final Torus torus;
  private final BitField leading;

  /** The digits of each level, or none where they are not plain fields of a word. */
  private final List<BitField> fields;

  ExternalProduct(Ring ring, Gadget gadget, int rows) {
    this.ring = ring;
    this.gadget = gadget;
    this.rows = rows;
    torus = Torus.of(ring);
    gadget.torus().requireModulus("the matrix", ring);
    if (!ring.isNegacyclic()
        || !torus.isPowerOfTwo()
        || ring.degree() < 2
        || Integer.bitCount(ring.degree()) != 1) {
      throw new IllegalArgumentException(
          "the FFT needs x^N + 1 with N and the modulus powers of two from 2 on, but the ring is %s; use PreparedMatrix"
              .formatted(ring));
    }
    if (relativeError() > 0.125) {
      throw new IllegalArgumentException(
          "with %s, doubles cannot hold a product of %d rows; take a smaller base, or PreparedMatrix"
              .formatted(gadget, rows));
    }
    Limits.checkRows(rows, ring.degree(), "a column", "take fewer levels or polynomials");
    fft = Fft.of(ring.degree() / 2);
    leading = BitField.leading(torus.bits());
    fields = gadget.fields();
  }

  int polynomials() {
    return rows / gadget.levels();
  }

  boolean matches(ExternalProduct other) {
    return rows == other.rows && ring.equals(other.ring) && gadget.equals(other.gadget);
  }

  double errorBound() {
    double q = Math.scalb(1.0, torus.bits());
    return relativeError() * q + Math.max(0.5, q * 2 * EPSILON);
  }

  /**
   * Percival bounds the error by the operands' Euclidean norms, here at most N (B/2) (q/2) a row,
   * times a sum of epsilons. Each of three transforms has log2(N) - 1 stages, at 1 for a sum, sqrt(5)
   * for a product and 2.5 for the twiddle. The 18 to spare cover the entries' conversion and the
   * pointwise product, and each row adds one.
   */
  private double relativeError() {
    int degree = ring.degree();
    double norms = (double) rows * degree * (double) gadget.bound() / 2;
    return norms * (18.0 * Integer.numberOfTrailingZeros(degree) + rows) * EPSILON;
  }

  /** The values of a column's entries in one array, over q and over the inverse transform's gain. */
  double[] prepare(List<long[]> column) {
    fft.expect(EXPECTED_USES * rows);
    int points = fft.points(), degree = 2 * points;
    double scale = Math.scalb(1.0 / points, -torus.bits());
    double[] values = new double[rows * degree];
    try (Scratch scratch = Scratch.open()) {
      double[] in = scratch.reals(degree),
          work = scratch.reals(degree),
          out = scratch.reals(degree);
      for (int r = 0; r < rows; r++) {
        long[] coefficients = column.get(r);
        for (int p = 0; p < points; p++) {
          in[fft.real(p)] = (double) torus.center(coefficients[p]) * scale;
          in[fft.imaginary(p)] = (double) torus.center(coefficients[points + p]) * scale;
        }
        fft.forward(in, work, out);
        System.arraycopy(out, 0, values, r * degree, degree);
      }
    }
    return values;
  }

  /** Writes the values of the digits of polynomial p. */
  void decompose(long[] coefficients, double[][] digits, int p) {
    int levels = gadget.levels(), degree = coefficients.length;
    try (Scratch scratch = Scratch.open()) {
      double[] in = scratch.reals(degree), work = scratch.reals(degree);
      long[][] split = scratch.rows(fields.isEmpty() ? levels : 0, degree);
      if (fields.isEmpty()) {
        gadget.decompose(coefficients, split);
      }
      for (int level = 0; level < levels; level++) {
        if (fields.isEmpty()) {
          fft.load(SIGNED, split[level], in);
        } else {
          fft.load(fields.get(level), coefficients, in);
        }
        fft.forward(in, work, digits[p * levels + level]);
      }
    }
  }

  /** Adds the polynomial whose values are the inner product of a and b. */
  void accumulate(double[][] a, double[] b, long[] coefficients) {
    try (Scratch scratch = Scratch.open()) {
      int degree = coefficients.length;
      double[] sum = scratch.reals(degree), work = scratch.reals(degree);
      fft.innerProduct(a, b, sum);
      addInverse(sum, work, coefficients);
    }
  }

  /** Adds the polynomial that has these values. It overwrites them and the work array. */
  void addInverse(double[] values, double[] work, long[] coefficients) {
    fft.addFractions(fft.inverse(values, work), leading, coefficients);
  }
}
