package org.polyring.ntt.internal.fft;

/** The transforms of x^k - 1, read from a table of roots. Immutable and thread-safe. */
public final class Monomials {
  private final Fft fft;

  /** The real and imaginary part of z^e - 1, for each e below 4n. */
  private final double[] table;

  /** Makes the table, of four times the size of an array of points. */
  public Monomials(Fft fft) {
    this.fft = fft;
    Roots roots = new Roots(fft.points());
    table = new double[8 * fft.points()];
    for (int e = 0; e < table.length / 2; e++) {
      table[2 * e] = roots.cos(e) - 1;
      table[2 * e + 1] = roots.sin(e);
    }
  }

  /** Writes the values of x^k - 1. The memory that it reads depends on k. */
  public void minusOne(long k, double[] out) {
    double[] table = this.table;
    int twice = 2 * (int) k;
    for (int p = 0; p < fft.points(); p++) {
      int at = twice * fft.exponent(p) & (table.length - 1);
      out[fft.real(p)] = table[at];
      out[fft.imaginary(p)] = table[at + 1];
    }
  }
}
