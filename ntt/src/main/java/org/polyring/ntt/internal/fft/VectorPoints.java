package org.polyring.ntt.internal.fft;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static org.polyring.ntt.internal.fft.BitField.ROUND;
import static org.polyring.ntt.internal.fft.BitField.UNIT_BITS;
import static org.polyring.ntt.internal.simd.Lanes.COUNT;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLES;
import static org.polyring.ntt.internal.simd.Lanes.LONGS;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;

/** The pointwise loops of {@link ScalarLoops}, a group at a time. */
final class VectorPoints {
  private static final int IM = COUNT, GROUP = 2 * COUNT;
  private static final double[] ZERO = new double[GROUP];

  private VectorPoints() {}

  /** Adds two terms to out, or to zero if they are the first. */
  static void twoProducts(double[][] a, double[][] b, int first, double[] out) {
    double[] a0 = a[first], b0 = b[first], a1 = a[first + 1], b1 = b[first + 1];
    double[] sum = first == 0 ? ZERO : out;
    for (int j = 0, wrap = sum.length - 1; j < out.length; j += GROUP) {
      DoubleVector re = fromArray(DOUBLES, sum, j & wrap),
          im = fromArray(DOUBLES, sum, (j & wrap) + IM);
      DoubleVector xr = fromArray(DOUBLES, a0, j), xi = fromArray(DOUBLES, a0, j + IM);
      DoubleVector yr = fromArray(DOUBLES, b0, j), yi = fromArray(DOUBLES, b0, j + IM);
      DoubleVector ur = fromArray(DOUBLES, a1, j), ui = fromArray(DOUBLES, a1, j + IM);
      DoubleVector vr = fromArray(DOUBLES, b1, j), vi = fromArray(DOUBLES, b1, j + IM);
      re = re.add(xr.mul(yr).sub(xi.mul(yi))).add(ur.mul(vr).sub(ui.mul(vi)));
      im = im.add(xr.mul(yi).add(xi.mul(yr))).add(ur.mul(vi).add(ui.mul(vr)));
      re.intoArray(out, j);
      im.intoArray(out, j + IM);
    }
  }

  /** Likewise, three. */
  static void threeProducts(double[][] a, double[][] b, int first, double[] out) {
    double[] a0 = a[first], a1 = a[first + 1], a2 = a[first + 2];
    double[] b0 = b[first], b1 = b[first + 1], b2 = b[first + 2];
    double[] sum = first == 0 ? ZERO : out;
    for (int j = 0, wrap = sum.length - 1; j < out.length; j += GROUP) {
      DoubleVector re = fromArray(DOUBLES, sum, j & wrap),
          im = fromArray(DOUBLES, sum, (j & wrap) + IM);
      DoubleVector xr = fromArray(DOUBLES, a0, j), xi = fromArray(DOUBLES, a0, j + IM);
      DoubleVector yr = fromArray(DOUBLES, b0, j), yi = fromArray(DOUBLES, b0, j + IM);
      DoubleVector ur = fromArray(DOUBLES, a1, j), ui = fromArray(DOUBLES, a1, j + IM);
      DoubleVector vr = fromArray(DOUBLES, b1, j), vi = fromArray(DOUBLES, b1, j + IM);
      DoubleVector sr = fromArray(DOUBLES, a2, j), si = fromArray(DOUBLES, a2, j + IM);
      DoubleVector tr = fromArray(DOUBLES, b2, j), ti = fromArray(DOUBLES, b2, j + IM);
      re = re.add(xr.mul(yr).sub(xi.mul(yi))).add(ur.mul(vr).sub(ui.mul(vi)));
      im = im.add(xr.mul(yi).add(xi.mul(yr))).add(ur.mul(vi).add(ui.mul(vr)));
      re.add(sr.mul(tr).sub(si.mul(ti))).intoArray(out, j);
      im.add(sr.mul(ti).add(si.mul(tr))).intoArray(out, j + IM);
    }
  }

  static void load(BitField field, long[] words, double[] out) {
    LongVector offset = LongVector.broadcast(LONGS, field.offset),
        mask = LongVector.broadcast(LONGS, field.mask),
        unit = LongVector.broadcast(LONGS, UNIT_BITS);
    DoubleVector bias = DoubleVector.broadcast(DOUBLES, field.bias);
    for (int p = 0, n = out.length / 2, shift = field.shift; p < n; p += COUNT) {
      LongVector re = LongVector.fromArray(LONGS, words, p).add(offset).lanewise(LSHR, shift);
      LongVector im = LongVector.fromArray(LONGS, words, n + p).add(offset).lanewise(LSHR, shift);
      re.and(mask).or(unit).reinterpretAsDoubles().sub(bias).intoArray(out, 2 * p);
      im.and(mask).or(unit).reinterpretAsDoubles().sub(bias).intoArray(out, 2 * p + IM);
    }
  }

  static void addFractions(BitField field, long[] words, double[] in) {
    LongVector span = LongVector.broadcast(LONGS, field.span());
    DoubleVector round = DoubleVector.broadcast(DOUBLES, ROUND),
        align = DoubleVector.broadcast(DOUBLES, field.align);
    for (int p = 0, n = in.length / 2, shift = field.shift; p < n; p += COUNT) {
      DoubleVector re = fromArray(DOUBLES, in, 2 * p), im = fromArray(DOUBLES, in, 2 * p + IM);
      LongVector low = re.sub(re.add(round).sub(round)).add(align).reinterpretAsLongs();
      LongVector high = im.sub(im.add(round).sub(round)).add(align).reinterpretAsLongs();
      low = LongVector.fromArray(LONGS, words, p).add(low.lanewise(LSHL, shift));
      high = LongVector.fromArray(LONGS, words, n + p).add(high.lanewise(LSHL, shift));
      low.and(span).intoArray(words, p);
      high.and(span).intoArray(words, n + p);
    }
  }
}
