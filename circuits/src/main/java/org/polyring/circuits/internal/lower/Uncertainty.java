package org.polyring.circuits.internal.lower;

import org.polyring.schemes.ckks.SlotNoise;

/**
 * How far each computed value can be from the true one.
 *
 * @param bias bounds the error of the approximations, which a run in the clear has too
 * @param drift bounds noise of which nothing more is known
 * @param deviation that of noise with mean zero which is independent from value to value, and so mostly
 *     cancels in a sum
 */
public record Uncertainty(double bias, double drift, double deviation) {
  static final Uncertainty NONE = new Uncertainty(0, 0, 0);

  static Uncertainty ofBias(double bias) {
    return new Uncertainty(bias, 0, 0);
  }

  static Uncertainty ofDeviation(double deviation) {
    return new Uncertainty(0, 0, deviation);
  }

  public double bound() {
    return bias + noise();
  }

  /** Bounds all noise, and so the imaginary parts. */
  public double noise() {
    return drift + SlotNoise.TAIL * deviation;
  }

  Uncertainty times(double factor) {
    double size = Math.abs(factor);
    return new Uncertainty(size * bias, size * drift, size * deviation);
  }

  /** With an error that may be the same one. */
  Uncertainty plus(Uncertainty other) {
    return new Uncertainty(bias + other.bias, drift + other.drift, deviation + other.deviation);
  }

  /** With the error of a later step, whose noise is new. */
  Uncertainty then(Uncertainty other) {
    return new Uncertainty(
        bias + other.bias, drift + other.drift, Math.hypot(deviation, other.deviation));
  }

  /** Covers this error and another, but not their sum. */
  Uncertainty orWorse(Uncertainty other) {
    return new Uncertainty(
        Math.max(bias, other.bias),
        Math.max(drift, other.drift),
        Math.max(deviation, other.deviation));
  }

  /** Of a weighted sum of values, given the sum and the Euclidean norm of the weights' sizes. */
  Uncertainty summed(double sum, double norm) {
    return new Uncertainty(sum * bias, sum * drift, norm * deviation);
  }

  /** Once several values share the noise, or a kink has given it a mean. */
  Uncertainty shared() {
    return new Uncertainty(bias, noise(), 0);
  }
}
