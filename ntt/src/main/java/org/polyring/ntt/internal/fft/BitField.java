package org.polyring.ntt.internal.fft;

/** Bits of a word that pass between integers and doubles. Immutable. */
public final class BitField {
  /** The most bits that adding a constant converts. */
  public static final int MAX_WIDTH = 51;

  /** The bits of 2^52, the first double whose last place is 1. */
  static final long UNIT_BITS = Double.doubleToLongBits(0x1p52);

  /** Adding this rounds a double below 2^51 in size to an integer. */
  static final double ROUND = 0x1.8p52;

  final long offset;
  final int shift;
  final long mask;

  /** What to take from 2^52 + field, to leave the field less half its range. */
  final double bias;

  /** Adding this brings a fraction's leading bits to the bottom of the double's. */
  final double align;

  private BitField(long offset, int shift, int width) {
    this.offset = offset;
    this.shift = shift;
    mask = (1L << width) - 1;
    bias = 0x1p52 + (double) (1L << (width - 1));
    align = Math.scalb(ROUND, -width);
  }

  /** The bits of word + offset from the shift upwards, less half their range. */
  public static BitField of(long offset, int shift, int width) {
    assert 1 <= width && width <= MAX_WIDTH && shift + width <= Long.SIZE;
    return new BitField(offset, shift, width);
  }

  /** The leading bits of a residue modulo 2^bits, as many as can be converted. */
  public static BitField leading(int bits) {
    int width = Math.min(bits, MAX_WIDTH);
    return of(0, bits - width, width);
  }

  /** The mask of the field and the bits below it. */
  long span() {
    return ((mask + 1) << shift) - 1;
  }
}
