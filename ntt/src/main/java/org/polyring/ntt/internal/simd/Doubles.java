package org.polyring.ntt.internal.simd;

import static org.polyring.ntt.internal.simd.Lanes.DOUBLE_CLASS;
import static org.polyring.ntt.internal.simd.Lanes.LONG_CLASS;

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

  public static DoubleVector load(double[] a, int i) {
    return DOUBLE_CLASS.cast(DoubleVector.fromArray(Lanes.DOUBLES, a, i));
  }

  /** The doubles that rest in a. */
  public static DoubleVector load(long[] a, int i) {
    LongVector bits = LONG_CLASS.cast(LongVector.fromArray(Lanes.LONGS, a, i));
    return DOUBLE_CLASS.cast(bits.reinterpretAsDoubles());
  }

  public static void store(DoubleVector x, long[] a, int i) {
    LONG_CLASS.cast(DOUBLE_CLASS.cast(x).reinterpretAsLongs()).intoArray(a, i);
  }

  public static DoubleVector fromBits(LongVector bits) {
    return DOUBLE_CLASS.cast(LONG_CLASS.cast(bits).reinterpretAsDoubles());
  }

  /** Converts integers below 2^51 in size. */
  public static DoubleVector toReal(LongVector x, DoubleVector round) {
    x = LONG_CLASS.cast(x);
    return Lanes.COUNT == 8 // On x86, only AVX-512 has this conversion.
        ? DOUBLE_CLASS.cast(x.convert(VectorOperators.L2D, 0))
        : DOUBLE_CLASS.cast(x.add(ROUND_BITS).reinterpretAsDoubles()).sub(round);
  }

  /** As {@link #toReal}, less an integer that comes added to {@link #ROUND}. */
  public static DoubleVector toRealLess(LongVector x, DoubleVector roundPlusLess) {
    return DOUBLE_CLASS
        .cast(LONG_CLASS.cast(x).add(ROUND_BITS).reinterpretAsDoubles())
        .sub(roundPlusLess);
  }

  /** The inverse of {@link #toReal}. */
  public static LongVector toSigned(DoubleVector x, DoubleVector round) {
    return LONG_CLASS.cast(DOUBLE_CLASS.cast(x).add(round).reinterpretAsLongs()).sub(ROUND_BITS);
  }

  /** From size below 1 to residues. */
  public static LongVector toResidue(DoubleVector x, DoubleVector negQ, DoubleVector round) {
    x = DOUBLE_CLASS.cast(x);
    round = DOUBLE_CLASS.cast(round);
    if (Lanes.NARROW) {
      LongVector q = LONG_CLASS.cast(round.sub(negQ).reinterpretAsLongs()).sub(ROUND_BITS);
      LongVector signed = LONG_CLASS.cast(x.add(round).reinterpretAsLongs()).sub(ROUND_BITS);
      return signed.add(signed.lanewise(VectorOperators.LSHR, 63).neg().and(q));
    }
    DoubleVector offset = round.blend(round.sub(negQ), x.compare(VectorOperators.LT, 0.0));
    return LONG_CLASS.cast(x.add(offset).reinterpretAsLongs()).sub(ROUND_BITS);
  }

  /** Congruent to x, of size 1/2 and a rounding error. */
  public static DoubleVector reduce(
      DoubleVector x, DoubleVector qInv, DoubleVector negQ, DoubleVector round) {
    return DOUBLE_CLASS.cast(x).fma(qInv, round).sub(round).fma(negQ, x);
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
    y = DOUBLE_CLASS.cast(y);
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
    y = DOUBLE_CLASS.cast(y);
    DoubleVector high = y.mul(w);
    return y.fma(DOUBLE_CLASS.cast(w).mul(qInv), round)
        .sub(round)
        .fma(negQ, high)
        .sub(y.fma(negW, high));
  }

  /**
   * As {@link #multiply}, but gives a signed long. One shift brings both the product and a multiple
   * of q near it within 2^51 of {@link #ROUND}. There they are exact, and their bits subtract as
   * integers.
   */
  public static LongVector multiplyToLong(
      DoubleVector y, DoubleVector w, DoubleVector qInv, DoubleVector q, DoubleVector round) {
    y = DOUBLE_CLASS.cast(y);
    DoubleVector high = y.mul(w), shift = DOUBLE_CLASS.cast(round).sub(high);
    LongVector multiple = high.fma(qInv, round).sub(round).fma(q, shift).reinterpretAsLongs();
    return LONG_CLASS.cast(y.fma(w, shift).reinterpretAsLongs()).sub(multiple);
  }

  /** As {@link #multiplyToLong}, for a w that is known ahead of y. */
  public static LongVector shoupToLong(
      DoubleVector y,
      DoubleVector w,
      DoubleVector negW,
      DoubleVector qInv,
      DoubleVector q,
      DoubleVector round) {
    y = DOUBLE_CLASS.cast(y);
    DoubleVector shift = y.fma(negW, round);
    LongVector multiple =
        y.fma(DOUBLE_CLASS.cast(w).mul(qInv), round).sub(round).fma(q, shift).reinterpretAsLongs();
    return LONG_CLASS.cast(y.fma(w, shift).reinterpretAsLongs()).sub(multiple);
  }

  /** Congruent to y·w + c, of size 1/2 + 3YW/8 for c of size up to 1. Needs YW up to 1. */
  public static DoubleVector multiplyAdd(
      DoubleVector y,
      DoubleVector w,
      DoubleVector c,
      DoubleVector qInv,
      DoubleVector negQ,
      DoubleVector round) {
    y = DOUBLE_CLASS.cast(y);
    DoubleVector high = y.mul(w);
    DoubleVector rest = DOUBLE_CLASS.cast(c).sub(y.fma(DOUBLE_CLASS.cast(w).neg(), high));
    return high.add(c).fma(qInv, round).sub(round).fma(negQ, high).add(rest);
  }
}
