package org.polyring.ntt.internal.fft;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static org.polyring.ntt.internal.fft.BitField.ROUND;
import static org.polyring.ntt.internal.fft.BitField.UNIT_BITS;
import static org.polyring.ntt.internal.simd.Lanes.COUNT;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLE;
import static org.polyring.ntt.internal.simd.Lanes.LONG;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import org.polyring.ntt.internal.simd.Doubles;
import org.polyring.ntt.internal.simd.Lanes;

/** The pointwise loops of {@link ScalarLoops}, a group at a time. */
final class VectorPoints {
  private static final int IM = COUNT, GROUP = 2 * COUNT;
  private static final double[] ZERO = new double[GROUP];

  private VectorPoints() {}

  /** Adds a term of each of two streams to out, or to zero if they are the first. */
  static void twoProducts(double[][] a, double[] b, int first, double[] out) {
    int second = first + (a.length + 1) / 2;
    int b0 = first * out.length, b1 = second % a.length * out.length;
    double[] a0 = a[first], a1 = second < a.length ? a[second] : ZERO;
    double[] sum = first == 0 ? ZERO : out;
    for (int j = 0, wrap = sum.length - 1; j < out.length; j += GROUP) {
      DoubleVector re = Doubles.load(sum, j & wrap), im = Doubles.load(sum, (j & wrap) + IM);
      DoubleVector xr = Doubles.load(a0, j), xi = Doubles.load(a0, j + IM);
      DoubleVector yr = Doubles.load(b, b0 + j), yi = Doubles.load(b, b0 + j + IM);
      int k = j & (a1.length - 1);
      DoubleVector ur = Doubles.load(a1, k), ui = Doubles.load(a1, k + IM);
      DoubleVector vr = Doubles.load(b, b1 + j), vi = Doubles.load(b, b1 + j + IM);
      re = re.add(xr.mul(yr).sub(xi.mul(yi))).add(ur.mul(vr).sub(ui.mul(vi)));
      im = im.add(xr.mul(yi).add(xi.mul(yr))).add(ur.mul(vi).add(ui.mul(vr)));
      re.intoArray(out, j);
      im.intoArray(out, j + IM);
    }
  }

  /** Likewise, three. */
  static void threeProducts(double[][] a, double[] b, int first, double[] out) {
    int second = first + a.length / 3, third = second + a.length / 3;
    int b0 = first * out.length, b1 = second * out.length, b2 = third * out.length;
    double[] a0 = a[first], a1 = a[second], a2 = a[third];
    double[] sum = first == 0 ? ZERO : out;
    for (int j = 0, wrap = sum.length - 1; j < out.length; j += GROUP) {
      DoubleVector re = Doubles.load(sum, j & wrap), im = Doubles.load(sum, (j & wrap) + IM);
      DoubleVector xr = Doubles.load(a0, j), xi = Doubles.load(a0, j + IM);
      DoubleVector yr = Doubles.load(b, b0 + j), yi = Doubles.load(b, b0 + j + IM);
      DoubleVector ur = Doubles.load(a1, j), ui = Doubles.load(a1, j + IM);
      DoubleVector vr = Doubles.load(b, b1 + j), vi = Doubles.load(b, b1 + j + IM);
      DoubleVector sr = Doubles.load(a2, j), si = Doubles.load(a2, j + IM);
      DoubleVector tr = Doubles.load(b, b2 + j), ti = Doubles.load(b, b2 + j + IM);
      re = re.add(xr.mul(yr).sub(xi.mul(yi))).add(ur.mul(vr).sub(ui.mul(vi)));
      im = im.add(xr.mul(yi).add(xi.mul(yr))).add(ur.mul(vi).add(ui.mul(vr)));
      re.add(sr.mul(tr).sub(si.mul(ti))).intoArray(out, j);
      im.add(sr.mul(ti).add(si.mul(tr))).intoArray(out, j + IM);
    }
  }

  static void addTimesMonomialMinusOne(Monomials monomials, double[] a, int k, double[] out) {
    double[] powers = monomials.powers, fine = monomials.fine;
    int[] coarse = monomials.coarse, places = monomials.places;
    DoubleVector one = DOUBLE.broadcast(1.0);
    for (int g = 0, row = monomials.row(k); g < coarse.length; g++) {
      int at = (k * coarse[g]) & (powers.length - 1), f = row + places[g], j = g * GROUP;
      DoubleVector cr = DOUBLE.broadcast(powers[at]), ci = DOUBLE.broadcast(powers[at + 1]);
      DoubleVector fr = Doubles.load(fine, f), fi = Doubles.load(fine, f + IM);
      DoubleVector wr = fr.mul(cr).sub(fi.mul(ci)).sub(one), wi = fr.mul(ci).add(fi.mul(cr));
      DoubleVector xr = Doubles.load(a, j), xi = Doubles.load(a, j + IM);
      Doubles.load(out, j).add(xr.mul(wr).sub(xi.mul(wi))).intoArray(out, j);
      Doubles.load(out, j + IM).add(xr.mul(wi).add(xi.mul(wr))).intoArray(out, j + IM);
    }
  }

  static void load(BitField field, long[] words, double[] out) {
    LongVector offset = LONG.broadcast(field.offset),
        mask = LONG.broadcast(field.mask),
        unit = LONG.broadcast(UNIT_BITS);
    DoubleVector bias = DOUBLE.broadcast(field.bias);
    for (int p = 0, n = out.length / 2, shift = field.shift; p < n; p += COUNT) {
      LongVector re = Lanes.load(words, p).add(offset).lanewise(LSHR, shift);
      LongVector im = Lanes.load(words, n + p).add(offset).lanewise(LSHR, shift);
      Doubles.fromBits(re.and(mask).or(unit)).sub(bias).intoArray(out, 2 * p);
      Doubles.fromBits(im.and(mask).or(unit)).sub(bias).intoArray(out, 2 * p + IM);
    }
  }

  static void addFractions(BitField field, long[] words, double[] in) {
    LongVector span = LONG.broadcast(field.span());
    DoubleVector round = DOUBLE.broadcast(ROUND), align = DOUBLE.broadcast(field.align);
    for (int p = 0, n = in.length / 2, shift = field.shift; p < n; p += COUNT) {
      DoubleVector re = Doubles.load(in, 2 * p), im = Doubles.load(in, 2 * p + IM);
      LongVector low =
          Lanes.LONG_CLASS.cast(re.sub(re.add(round).sub(round)).add(align).reinterpretAsLongs());
      LongVector high =
          Lanes.LONG_CLASS.cast(im.sub(im.add(round).sub(round)).add(align).reinterpretAsLongs());
      low = Lanes.load(words, p).add(low.lanewise(LSHL, shift));
      high = Lanes.load(words, n + p).add(high.lanewise(LSHL, shift));
      low.and(span).intoArray(words, p);
      high.and(span).intoArray(words, n + p);
    }
  }
}
