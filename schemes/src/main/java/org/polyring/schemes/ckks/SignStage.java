package org.polyring.schemes.ckks;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.circuit.ChebyshevSeries;
import org.polyring.schemes.internal.circuit.Remez;

/**
 * One minimax polynomial of a {@link Sign}. It rises on [-gap, gap], and is near 1 from there to 1.
 *
 * @param bend bounds how far the imaginary part of the argument moves the real part of the value
 * @param noise bounds the error that its evaluation, and the way to the next stage, add
 */
record SignStage(double gap, Remez.Fit fit, double bend, double noise) {
  private record Key(int degree, int mark) {}

  /** Gaps are rounded down to marks, so that the few thousand fits there are can be kept. */
  private static final int MARKS_PER_BIT = 16;

  private static final int LAST_MARK = 21 * MARKS_PER_BIT;
  private static final Map<Key, Remez.Fit> FITS = new ConcurrentHashMap<>();

  /** Doubles cannot fit a polynomial to a smaller error. */
  private static final double LEAST_ERROR = 0x1p-45;

  /** The stage for arguments from a gap on, unless the degree is too high for it or for the noise. */
  static @Nullable SignStage of(double from, int degree, SlotNoise noise, double imaginary) {
    int mark = (int) Math.min(LAST_MARK, Math.floor(MARKS_PER_BIT * Bits.of(from / (1 - from))));
    double gap = 1 / (1 + StrictMath.pow(2, -(double) mark / MARKS_PER_BIT));
    double expected = StrictMath.pow((1 - gap) / (1 + gap), (degree + 1) / 2.0);
    if (expected < LEAST_ERROR || imaginary * degree * degree > 1) {
      return null;
    }
    Remez.Fit fit = FITS.computeIfAbsent(new Key(degree, mark), key -> Remez.ofSign(gap, degree));
    double curvature = 0;
    for (int k = 3; k <= degree; k += 2) {
      curvature += Math.abs(fit.series()[k]) * k * k * k * k / 3;
    }
    double added = Math.hypot(noise.ofPolynomial(fit.series()), 2 * noise.betweenSteps());
    return new SignStage(gap, fit, curvature * imaginary * imaginary, SlotNoise.TAIL * added);
  }

  int degree() {
    return fit.series().length - 1;
  }

  /** The distance from the sign, if this stage is the last. */
  double error() {
    return fit.error() * (1 + 0x1p-30) + bend + LEAST_ERROR;
  }

  /** What the values are divided by if another stage follows, so that with noise they stay below 1. */
  double divisor() {
    return 1 + fit.above() + bend + noise;
  }

  /** The gap that the next stage meets. */
  double nextGap() {
    return (1 + fit.below() - bend - noise - LEAST_ERROR) / divisor();
  }

  /** A lower bound on the values from x to 1, before the noise. */
  double leastFrom(double x) {
    if (x < -gap) {
      return -1 - fit.above() - bend;
    }
    return Math.min(ChebyshevSeries.evaluate(fit.series(), Math.min(x, gap)), 1 + fit.below())
        - bend;
  }

  Chebyshev polynomial(double divisor) {
    return Chebyshev.of(-1, 1, Arrays.stream(fit.series()).map(c -> c / divisor).toArray());
  }
}
