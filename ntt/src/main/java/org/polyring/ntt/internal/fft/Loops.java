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

  /** out = the sum of a[i] b[i], point by point. */
  void innerProduct(double[][] a, double[][] b, int count, double[] out);

  /** Point p of out gets the field of word p, and as its imaginary part that of word n + p. */
  void load(BitField field, long[] words, double[] out);

  /** The other way: adds the fractions of the points to the field, and clears the bits above it. */
  void addFractions(BitField field, long[] words, double[] in);
}
