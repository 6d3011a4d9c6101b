package org.polyring.schemes;

import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Poly;

/**
 * Values in the clear, to encrypt or to use as an operand.
 *
 * <p>A plaintext has no level and no scale. It is encoded for the ciphertext that it meets, and
 * keeps that encoding for the next time, so make one for each constant and use it again. Immutable
 * and thread-safe.
 */
public abstract class Plaintext {
  /** A polynomial that stands for the values, with the size of its error and of its slots. */
  protected record Encoding(Poly polynomial, NoiseEstimate noise) {
    /** Takes over the polynomial. */
    public Encoding {}
  }

  /** An encoding in NTT form. */
  record Operand(int level, double scale, NttPoly polynomial, NoiseEstimate noise) {
    Operand(int level, double scale, Encoding encoding) {
      this(level, scale, encoding.polynomial.toNtt(), encoding.noise);
    }

    boolean serves(int level, double scale) {
      return this.level == level && this.scale == scale;
    }
  }

  final RlweParameters parameters;
  private volatile @Nullable Operand term;
  private volatile @Nullable Operand factor;

  /** For the schemes of this module. */
  protected Plaintext(RlweParameters parameters) {
    this.parameters = parameters;
  }

  /** What to add to the phase of a ciphertext with this level and scale. */
  protected abstract Encoding encodeTerm(int level, double scale);

  /** What to multiply a ciphertext of this level by, so that its scale grows by this factor. */
  protected abstract Encoding encodeFactor(int level, double scale);

  final Operand term(int level, double scale) {
    Operand known = term;
    if (known == null || !known.serves(level, scale)) {
      known = new Operand(level, scale, encodeTerm(level, scale));
      term = known;
    }
    return known;
  }

  final Operand factor(int level, double scale) {
    Operand known = factor;
    if (known == null || !known.serves(level, scale)) {
      known = new Operand(level, scale, encodeFactor(level, scale));
      factor = known;
    }
    return known;
  }
}
