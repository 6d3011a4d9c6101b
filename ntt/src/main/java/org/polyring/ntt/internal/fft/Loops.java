package org.polyring.ntt.internal.fft;

/**
 * The loops over points. Scalar and vector ones round the same operations in the same order. None
 * fuses a multiply-add, which some processors lack and the JDK then emulates with BigDecimal.
 */
interface Loops {
  /** Cooley-Tukey butterflies. */
  void forward(Pass pass, double[] in, double[] out);

  /** Gentleman-Sande butterflies with conjugate twiddles, which undo them but for the radix. */
  void inverse(Pass pass, double[] in, double[] out);

  /**
   * out = the sum of a[i] times row i of b, point by point. The rows of b follow each other in one
   * array, which is cut into {@link #streams} parts, and each pass takes the next row of each part.
   * A key that outgrows the caches so comes from memory in long streams, which are fetched ahead.
   */
  void innerProduct(double[][] a, double[] b, double[] out);

  /** How many of so many terms one pass takes. */
  static int streams(int count) {
    return count % 3 == 0 ? 3 : 2;
  }

  /** The rows in a stream. The second of two may be one short. */
  static int passes(int count) {
    return (count - 1) / streams(count) + 1;
  }

  /** out += a times x^k - 1, point by point. */
  void addTimesMonomialMinusOne(Monomials monomials, double[] a, int k, double[] out);

  /** Point p of out gets the field of word p, and as its imaginary part that of word n + p. */
  void load(BitField field, long[] words, double[] out);

  /** The other way: adds the fractions of the points to the field, and clears the bits above it. */
  void addFractions(BitField field, long[] words, double[] in);
}
