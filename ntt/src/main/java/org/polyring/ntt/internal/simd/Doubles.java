package org.polyring.ntt.internal.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;

/**
 * Exact arithmetic modulo q up to 2^50 on integers held in double lanes. Between passes the
 * doubles rest, bit for bit, in the caller's {@code long[]}.
 *
 * <p>Sizes are in units of q. Sums are exact below 8. The constants come as arguments so that a
 * pass broadcasts them once.
 */
public final class Doubles {
  /** Adding this rounds a double below 2^51 in size to an integer, which then fills the low bits. */
  public static final double ROUND = 0x1.8p52;

  private static final long ROUND_BITS = Double.doubleToLongBits(ROUND);

  private Doubles() {}

  public static DoubleVector load(long[] a, int i) {
    return LongVector.fromArray(Lanes.LONGS, a, i).reinterpretAsDoubles();
  }

  /** Converts integers below 2^51 in size. */
  public static DoubleVector toReal(LongVector x, DoubleVector round) {
    return Lanes.COUNT == 8 // On x86, only AVX-512 has this conversion.
        ? (DoubleVector) x.convert(VectorOperators.L2D, 0)
        : x.add(ROUND_BITS).reinterpretAsDoubles().sub(round);
  }

  /** From size below 1 to residues. */
  public static LongVector toResidue(DoubleVector x, DoubleVector negQ, DoubleVector round) {
    if (Lanes.NARROW) {
      LongVector q = round.sub(negQ).reinterpretAsLongs().sub(ROUND_BITS);
      LongVector signed = x.add(round).reinterpretAsLongs().sub(ROUND_BITS);
      return signed.add(signed.lanewise(VectorOperators.LSHR, 63).neg().and(q));
    }
    DoubleVector offset = round.blend(round.sub(negQ), x.compare(VectorOperators.LT, 0.0));
    return x.add(offset).reinterpretAsLongs().sub(ROUND_BITS);
  }

  /** Congruent to x, of size 1/2 and a rounding error. */
  public static DoubleVector reduce(
      DoubleVector x, DoubleVector qInv, DoubleVector negQ, DoubleVector round) {
    return x.fma(qInv, round).sub(round).fma(negQ, x);
  }

  /**
   * Congruent to y·w, of size 1/2 + YW/4 for operands of sizes Y and W. Needs YW below 2.
   *
   * <p>The rounded product and 1/q are each off by 2^-53 of their size, which is what the quotient
   * loses. Both fused operations are exact, as their results are integers below 2^53.
   */
  public static DoubleVector multiply(
      DoubleVector y,
      DoubleVector w,
      DoubleVector negW,
      DoubleVector qInv,
      DoubleVector negQ,
      DoubleVector round) {
    DoubleVector high = y.mul(w);
    return high.fma(qInv, round).sub(round).fma(negQ, high).sub(y.fma(negW, high));
  }

  /**
   * As {@link #multiply}, for a w that is known ahead of y. The quotient then need not wait for the
   * product, and w/q is off by as much as that was.
   */
  public static DoubleVector shoup(
      DoubleVector y,
      DoubleVector w,
      DoubleVector negW,
      DoubleVector qInv,
      DoubleVector negQ,
      DoubleVector round) {
    DoubleVector high = y.mul(w);
    return y.fma(w.mul(qInv), round).sub(round).fma(negQ, high).sub(y.fma(negW, high));
  }

  /**
   * As {@link #multiply}, but gives a signed long. One shift brings both the product and a multiple
   * of q near it within 2^51 of {@link #ROUND}. There they are exact, and their bits subtract as
   * integers.
   */
  public static LongVector multiplyToLong(
      DoubleVector y, DoubleVector w, DoubleVector qInv, DoubleVector q, DoubleVector round) {
    DoubleVector high = y.mul(w), shift = round.sub(high);
    LongVector multiple = high.fma(qInv, round).sub(round).fma(q, shift).reinterpretAsLongs();
    return y.fma(w, shift).reinterpretAsLongs().sub(multiple);
  }

  /** As {@link #multiplyToLong}, for a w that is known ahead of y. */
  public static LongVector shoupToLong(
      DoubleVector y,
      DoubleVector w,
      DoubleVector negW,
      DoubleVector qInv,
      DoubleVector q,
      DoubleVector round) {
    DoubleVector shift = y.fma(negW, round);
    LongVector multiple = y.fma(w.mul(qInv), round).sub(round).fma(q, shift).reinterpretAsLongs();
    return y.fma(w, shift).reinterpretAsLongs().sub(multiple);
  }

  /** Congruent to y·w + c, of size 1/2 + 3YW/8 for c of size up to 1. Needs YW up to 1. */
  public static DoubleVector multiplyAdd(
      DoubleVector y,
      DoubleVector w,
      DoubleVector c,
      DoubleVector qInv,
      DoubleVector negQ,
      DoubleVector round) {
    DoubleVector high = y.mul(w);
    DoubleVector rest = c.sub(y.fma(w.neg(), high));
    return high.add(c).fma(qInv, round).sub(round).fma(negQ, high).add(rest);
  }
}
