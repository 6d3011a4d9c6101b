package org.polyring.ntt.internal.fft;

import static org.polyring.ntt.internal.simd.Doubles.load;
import static org.polyring.ntt.internal.simd.Lanes.COUNT;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLE;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLES;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import org.polyring.ntt.internal.simd.Lanes;

/**
 * The butterflies of {@link ScalarLoops}, a group at a time. They call helpers only to load, as a
 * vector that passes through a method that C2 has not inlined becomes an object.
 */
final class VectorButterflies {
  /** From a group's real parts to its imaginary ones, and to the next group. */
  private static final int IM = COUNT, GROUP = 2 * COUNT;

  /** By the bit that is traded, the lanes that have it. */
  private static final boolean[][] TRADED = new boolean[COUNT][COUNT];

  /** Making a mask of two lanes allocates. */
  private static final VectorMask<Double> UNUSED = DOUBLES.maskAll(false);

  static {
    for (int i = 0; i < COUNT * COUNT; i++) {
      TRADED[i / COUNT][i % COUNT] = (i / COUNT & i % COUNT) != 0;
    }
  }

  private VectorButterflies() {}

  /** A trade is a blend of two overlapping loads. Two lanes have no masks, and never trade here. */
  static void forward2(Pass pass, double[] in, double[] out) {
    double[] twiddles = pass.twiddles;
    int n = in.length / 2, far = n - pass.trade, near = pass.trade == 0 ? n : pass.trade;
    VectorMask<Double> mask =
        Lanes.NARROW ? UNUSED : VectorMask.fromArray(DOUBLES, TRADED[pass.trade], 0);
    for (int j = 0; j < n; j += GROUP) {
      DoubleVector xr = load(in, j), xi = load(in, j + IM);
      DoubleVector yr = load(in, j + near), yi = load(in, j + near + IM);
      if (!Lanes.NARROW) {
        xr = xr.blend(load(in, j + far), mask);
        xi = xi.blend(load(in, j + far + IM), mask);
        yr = yr.blend(load(in, j + n), mask);
        yi = yi.blend(load(in, j + n + IM), mask);
      }
      DoubleVector wr = load(twiddles, j), wi = load(twiddles, j + IM);
      DoubleVector ar = yr.mul(wr).sub(yi.mul(wi)), ai = yr.mul(wi).add(yi.mul(wr));
      xr.add(ar).intoArray(out, 2 * j);
      xi.add(ai).intoArray(out, 2 * j + IM);
      xr.sub(ar).intoArray(out, 2 * j + 2 * IM);
      xi.sub(ai).intoArray(out, 2 * j + 3 * IM);
    }
  }

  static void inverse2(Pass pass, double[] in, double[] out) {
    double[] twiddles = pass.twiddles;
    int n = in.length / 2, far = pass.trade == 0 ? 0 : n - pass.trade;
    VectorMask<Double> mask =
        Lanes.NARROW ? UNUSED : VectorMask.fromArray(DOUBLES, TRADED[pass.trade], 0);
    for (int half = 0; half < 2; half++) {
      int clear = -half * far, set = clear + far;
      for (int j = half * n / 2, end = j + n / 2; j < end; j += GROUP) {
        DoubleVector xr = load(in, 2 * j + clear),
            xi = load(in, 2 * j + clear + IM),
            yr = load(in, 2 * j + clear + 2 * IM),
            yi = load(in, 2 * j + clear + 3 * IM);
        if (!Lanes.NARROW) {
          xr = xr.blend(load(in, 2 * j + set), mask);
          xi = xi.blend(load(in, 2 * j + set + IM), mask);
          yr = yr.blend(load(in, 2 * j + set + 2 * IM), mask);
          yi = yi.blend(load(in, 2 * j + set + 3 * IM), mask);
        }
        DoubleVector wr = load(twiddles, j), wi = load(twiddles, j + IM);
        DoubleVector dr = xr.sub(yr), di = xi.sub(yi);
        xr.add(yr).intoArray(out, j);
        xi.add(yi).intoArray(out, j + IM);
        dr.mul(wr).add(di.mul(wi)).intoArray(out, j + n);
        di.mul(wr).sub(dr.mul(wi)).intoArray(out, j + n + IM);
      }
    }
  }

  static void forward4(Pass pass, double[] in, double[] out) {
    double[] twiddles = pass.twiddles;
    int q = in.length / 4, wrap = twiddles.length - 1;
    for (int j = 0; j < q; j += GROUP) {
      int k = (j >> Integer.numberOfTrailingZeros(GROUP / 4)) & wrap;
      DoubleVector wr = DOUBLE.broadcast(twiddles[k]), wi = DOUBLE.broadcast(twiddles[k + 1]);
      DoubleVector ur = DOUBLE.broadcast(twiddles[k + 2]), ui = DOUBLE.broadcast(twiddles[k + 3]);
      DoubleVector x3r = load(in, j + 3 * q), x3i = load(in, j + 3 * q + IM);
      DoubleVector x2r = load(in, j + 2 * q), x2i = load(in, j + 2 * q + IM);
      DoubleVector x1r = load(in, j + q), x1i = load(in, j + q + IM);
      DoubleVector x0r = load(in, j), x0i = load(in, j + IM);
      DoubleVector br = x3r.mul(wr).sub(x3i.mul(wi)), bi = x3r.mul(wi).add(x3i.mul(wr));
      DoubleVector ar = x2r.mul(wr).sub(x2i.mul(wi)), ai = x2r.mul(wi).add(x2i.mul(wr));
      DoubleVector y1r = x1r.add(br), y1i = x1i.add(bi), y3r = x1r.sub(br), y3i = x1i.sub(bi);
      DoubleVector y0r = x0r.add(ar), y0i = x0i.add(ai), y2r = x0r.sub(ar), y2i = x0i.sub(ai);
      DoubleVector cr = y1r.mul(ur).sub(y1i.mul(ui)), ci = y1r.mul(ui).add(y1i.mul(ur));
      DoubleVector dr = y3r.mul(ur).sub(y3i.mul(ui)), di = y3r.mul(ui).add(y3i.mul(ur));
      y0r.add(cr).intoArray(out, 4 * j);
      y0i.add(ci).intoArray(out, 4 * j + IM);
      y0r.sub(cr).intoArray(out, 4 * j + 2 * IM);
      y0i.sub(ci).intoArray(out, 4 * j + 3 * IM);
      y2r.sub(di).intoArray(out, 4 * j + 4 * IM);
      y2i.add(dr).intoArray(out, 4 * j + 5 * IM);
      y2r.add(di).intoArray(out, 4 * j + 6 * IM);
      y2i.sub(dr).intoArray(out, 4 * j + 7 * IM);
    }
  }

  static void inverse4(Pass pass, double[] in, double[] out) {
    double[] twiddles = pass.twiddles;
    int q = in.length / 4, wrap = twiddles.length - 1;
    for (int j = 0; j < q; j += GROUP) {
      int k = (j >> Integer.numberOfTrailingZeros(GROUP / 4)) & wrap;
      DoubleVector wr = DOUBLE.broadcast(twiddles[k]), wi = DOUBLE.broadcast(twiddles[k + 1]);
      DoubleVector ur = DOUBLE.broadcast(twiddles[k + 2]), ui = DOUBLE.broadcast(twiddles[k + 3]);
      DoubleVector z0r = load(in, 4 * j), z0i = load(in, 4 * j + IM);
      DoubleVector z1r = load(in, 4 * j + 2 * IM), z1i = load(in, 4 * j + 3 * IM);
      DoubleVector z2r = load(in, 4 * j + 4 * IM), z2i = load(in, 4 * j + 5 * IM);
      DoubleVector z3r = load(in, 4 * j + 6 * IM), z3i = load(in, 4 * j + 7 * IM);
      DoubleVector y0r = z0r.add(z1r), y0i = z0i.add(z1i), cr = z0r.sub(z1r), ci = z0i.sub(z1i);
      DoubleVector y2r = z2r.add(z3r), y2i = z2i.add(z3i), dr = z2i.sub(z3i), di = z3r.sub(z2r);
      DoubleVector y1r = cr.mul(ur).add(ci.mul(ui)), y1i = ci.mul(ur).sub(cr.mul(ui));
      DoubleVector y3r = dr.mul(ur).add(di.mul(ui)), y3i = di.mul(ur).sub(dr.mul(ui));
      DoubleVector ar = y0r.sub(y2r), ai = y0i.sub(y2i), br = y1r.sub(y3r), bi = y1i.sub(y3i);
      y0r.add(y2r).intoArray(out, j);
      y0i.add(y2i).intoArray(out, j + IM);
      y1r.add(y3r).intoArray(out, j + q);
      y1i.add(y3i).intoArray(out, j + q + IM);
      ar.mul(wr).add(ai.mul(wi)).intoArray(out, j + 2 * q);
      ai.mul(wr).sub(ar.mul(wi)).intoArray(out, j + 2 * q + IM);
      br.mul(wr).add(bi.mul(wi)).intoArray(out, j + 3 * q);
      bi.mul(wr).sub(br.mul(wi)).intoArray(out, j + 3 * q + IM);
    }
  }
}
