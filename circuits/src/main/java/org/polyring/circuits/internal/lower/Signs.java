package org.polyring.circuits.internal.lower;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.ckks.Sign;
import org.polyring.schemes.ckks.SlotNoise;

/** Chooses composite signs on [-1, 1], for one noise. */
final class Signs {
  /**
   * A sign for |x| = x·sign(x).
   *
   * @param shift what centres the error, since near zero the product only falls short
   * @param error that of the shifted product
   */
  record Kink(Sign sign, double shift, double error) {}

  private record Request(double error, double imaginary) {}

  /** With more, a sign would outgrow the factors of a product. */
  private static final double MAX_ERROR = 1.0 / 32;

  private static final int SAMPLES = 64;

  private final SlotNoise noise;
  private final int maxDegree;
  private final Map<Request, Kink> kinks = new HashMap<>();

  Signs(SlotNoise noise, int maxDegree) {
    this.noise = noise;
    this.maxDegree = maxDegree;
  }

  /** The shallowest sign, unless the noise or the doubles forbid one. */
  @Nullable
  Sign find(double gap, double error, double imaginary) {
    try {
      return Sign.builder(Math.min(1, gap), Math.min(MAX_ERROR, error))
          .noise(noise)
          .imaginary(imaginary)
          .maxDegree(maxDegree)
          .build();
    } catch (IllegalArgumentException refusal) {
      return null;
    }
  }

  /** The shallowest way to |x| within an error. */
  Kink kink(double error, double imaginary) {
    double coarse = Math.scalb(2.0, Math.getExponent(imaginary));
    return kinks.computeIfAbsent(new Request(error, coarse), request -> {
      Kink loose = widest(error, 0.75 * error, coarse), tight = widest(error, error / 4, coarse);
      Kink best = loose == null || (tight != null && tight.sign.depth() < loose.sign.depth())
          ? tight
          : loose;
      if (best == null) {
        throw new Unmet(
            "the outputs need it within %.3g of its range, and the noise is too large for that; allow them a larger error, or narrow the range with assume",
            error);
      }
      return best;
    });
  }

  /** Narrows the gap until the values inside it are near enough. A sign's own error counts outside. */
  private @Nullable Kink widest(double error, double outside, double imaginary) {
    for (double gap = Math.min(1, 16 * error); gap > error / 2; gap *= 0.85) {
      Sign sign = find(gap, outside, imaginary);
      if (sign == null) {
        return null;
      }
      double shortfall = sign.error();
      for (int i = 0; i < SAMPLES; i++) {
        double from = gap * i / SAMPLES, to = gap * (i + 1) / SAMPLES;
        shortfall = Math.max(shortfall, to * (1 - sign.leastFrom(from)));
      }
      if (shortfall + sign.error() <= 2 * error) {
        return new Kink(sign, (shortfall - sign.error()) / 2, (shortfall + sign.error()) / 2);
      }
    }
    return null;
  }
}
