package org.polyring.ntt.internal.fft;

import static org.polyring.ntt.internal.fft.BitField.ROUND;
import static org.polyring.ntt.internal.fft.BitField.UNIT_BITS;
import static org.polyring.ntt.internal.fft.Pass.place;
import static org.polyring.ntt.internal.fft.Pass.traded;

import java.util.Arrays;

/** The loops in plain Java, on groups of any width. */
final class ScalarLoops implements Loops {
  private final int lanes;

  ScalarLoops(int lanes) {
    this.lanes = lanes;
  }

  @Override
  public void forward(Pass pass, double[] in, double[] out) {
    for (int lane = 0; lane < lanes; lane++) {
      if (pass.radix == 4) {
        forward4(pass.twiddles, in, out, lane);
      } else {
        forward2(pass, in, out, lane);
      }
    }
  }

  @Override
  public void inverse(Pass pass, double[] in, double[] out) {
    for (int lane = 0; lane < lanes; lane++) {
      if (pass.radix == 4) {
        inverse4(pass.twiddles, in, out, lane);
      } else {
        inverse2(pass, in, out, lane);
      }
    }
  }

  private void forward2(Pass pass, double[] in, double[] out, int lane) {
    int im = lanes, n = in.length / 2;
    int x = place(traded(lane, pass.trade, n / 2), im);
    int y = place(traded(lane + n / 2, pass.trade, n / 2), im);
    for (int j = 0, o = lane; j < n; j += 2 * im, o += 4 * im) {
      double wr = pass.twiddles[j + lane], wi = pass.twiddles[j + lane + im];
      double xr = in[x + j], xi = in[x + j + im], yr = in[y + j], yi = in[y + j + im];
      double ar = yr * wr - yi * wi, ai = yr * wi + yi * wr;
      out[o] = xr + ar;
      out[o + im] = xi + ai;
      out[o + 2 * im] = xr - ar;
      out[o + 3 * im] = xi - ai;
    }
  }

  private void inverse2(Pass pass, double[] in, double[] out, int lane) {
    int im = lanes, n = in.length / 2;
    for (int j = lane, p = lane; j < n; j += 2 * im, p += 2 * im) {
      int x = place(traded(p, pass.trade, n / 2), im), y = x + 2 * im;
      double wr = pass.twiddles[j], wi = pass.twiddles[j + im];
      double dr = in[x] - in[y], di = in[x + im] - in[y + im];
      out[j] = in[x] + in[y];
      out[j + im] = in[x + im] + in[y + im];
      out[j + n] = dr * wr + di * wi;
      out[j + n + im] = di * wr - dr * wi;
    }
  }

  private void forward4(double[] twiddles, double[] in, double[] out, int lane) {
    int im = lanes, q = in.length / 4, wrap = twiddles.length - 1;
    for (int j = lane, o = lane, k = 0; j < q; j += 2 * im, o += 8 * im, k = (k + 4) & wrap) {
      double wr = twiddles[k], wi = twiddles[k + 1], ur = twiddles[k + 2], ui = twiddles[k + 3];
      double x0r = in[j], x0i = in[j + im], x1r = in[j + q], x1i = in[j + q + im];
      double x2r = in[j + 2 * q], x2i = in[j + 2 * q + im];
      double x3r = in[j + 3 * q], x3i = in[j + 3 * q + im];
      double ar = x2r * wr - x2i * wi, ai = x2r * wi + x2i * wr;
      double br = x3r * wr - x3i * wi, bi = x3r * wi + x3i * wr;
      double y0r = x0r + ar, y0i = x0i + ai, y1r = x1r + br, y1i = x1i + bi;
      double y2r = x0r - ar, y2i = x0i - ai, y3r = x1r - br, y3i = x1i - bi;
      double cr = y1r * ur - y1i * ui, ci = y1r * ui + y1i * ur;
      double dr = y3r * ur - y3i * ui, di = y3r * ui + y3i * ur;
      out[o] = y0r + cr;
      out[o + im] = y0i + ci;
      out[o + 2 * im] = y0r - cr;
      out[o + 3 * im] = y0i - ci;
      out[o + 4 * im] = y2r - di;
      out[o + 5 * im] = y2i + dr;
      out[o + 6 * im] = y2r + di;
      out[o + 7 * im] = y2i - dr;
    }
  }

  private void inverse4(double[] twiddles, double[] in, double[] out, int lane) {
    int im = lanes, q = in.length / 4, wrap = twiddles.length - 1;
    for (int j = lane, i = lane, k = 0; j < q; j += 2 * im, i += 8 * im, k = (k + 4) & wrap) {
      double wr = twiddles[k], wi = twiddles[k + 1], ur = twiddles[k + 2], ui = twiddles[k + 3];
      double z0r = in[i], z0i = in[i + im], z1r = in[i + 2 * im], z1i = in[i + 3 * im];
      double z2r = in[i + 4 * im], z2i = in[i + 5 * im], z3r = in[i + 6 * im], z3i = in[i + 7 * im];
      double y0r = z0r + z1r, y0i = z0i + z1i, cr = z0r - z1r, ci = z0i - z1i;
      double y2r = z2r + z3r, y2i = z2i + z3i, dr = z2i - z3i, di = z3r - z2r;
      double y1r = cr * ur + ci * ui, y1i = ci * ur - cr * ui;
      double y3r = dr * ur + di * ui, y3i = di * ur - dr * ui;
      double ar = y0r - y2r, ai = y0i - y2i, br = y1r - y3r, bi = y1i - y3i;
      out[j] = y0r + y2r;
      out[j + im] = y0i + y2i;
      out[j + q] = y1r + y3r;
      out[j + q + im] = y1i + y3i;
      out[j + 2 * q] = ar * wr + ai * wi;
      out[j + 2 * q + im] = ai * wr - ar * wi;
      out[j + 3 * q] = br * wr + bi * wi;
      out[j + 3 * q + im] = bi * wr - br * wi;
    }
  }

  @Override
  public void innerProduct(double[][] a, double[] b, double[] out) {
    Arrays.fill(out, 0);
    int im = lanes, streams = Loops.streams(a.length);
    for (int i = 0; i < a.length; i++) {
      int row = i % streams * Loops.passes(a.length) + i / streams, start = row * out.length;
      double[] x = a[row];
      for (int p = 0; p < out.length / 2; p++) {
        int j = place(p, im);
        double xr = x[j], xi = x[j + im], yr = b[start + j], yi = b[start + j + im];
        out[j] += xr * yr - xi * yi;
        out[j + im] += xr * yi + xi * yr;
      }
    }
  }

  @Override
  public void addTimesMonomialMinusOne(Monomials monomials, double[] a, int k, double[] out) {
    double[] powers = monomials.powers, fine = monomials.fine;
    int im = lanes, row = monomials.row(k);
    for (int g = 0; g < monomials.coarse.length; g++) {
      int at = (k * monomials.coarse[g]) & (powers.length - 1);
      double cr = powers[at], ci = powers[at + 1];
      for (int lane = 0; lane < im; lane++) {
        int f = row + monomials.places[g] + lane, j = 2 * im * g + lane;
        double wr = fine[f] * cr - fine[f + im] * ci - 1, wi = fine[f] * ci + fine[f + im] * cr;
        out[j] += a[j] * wr - a[j + im] * wi;
        out[j + im] += a[j] * wi + a[j + im] * wr;
      }
    }
  }

  @Override
  public void load(BitField field, long[] words, double[] out) {
    for (int p = 0, n = out.length / 2; p < n; p++) {
      out[place(p, lanes)] = real(field, words[p]);
      out[place(p, lanes) + lanes] = real(field, words[n + p]);
    }
  }

  private static double real(BitField field, long word) {
    long bits = ((word + field.offset) >>> field.shift) & field.mask;
    return Double.longBitsToDouble(bits | UNIT_BITS) - field.bias;
  }

  @Override
  public void addFractions(BitField field, long[] words, double[] in) {
    long span = field.span();
    for (int p = 0, n = in.length / 2; p < n; p++) {
      words[p] = (words[p] + fraction(field, in[place(p, lanes)])) & span;
      words[n + p] = (words[n + p] + fraction(field, in[place(p, lanes) + lanes])) & span;
    }
  }

  private static long fraction(BitField field, double x) {
    return Double.doubleToRawLongBits((x - ((x + ROUND) - ROUND)) + field.align) << field.shift;
  }
}
