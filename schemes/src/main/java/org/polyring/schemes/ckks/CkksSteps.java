package org.polyring.schemes.ckks;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Steps;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;

/**
 * The explicit steps of CKKS. Scales are tracked to the precision of a double, and two count as one
 * if they differ by less than a part in 2^46.
 */
public final class CkksSteps extends Steps<CkksCiphertext> {
  private static final double TOLERANCE = 0x1p-46;

  /** The largest relative error of the factor by which a scale is adjusted. */
  private static final double COARSEST = 0x1p-12;

  private final CkksParameters parameters;
  final Circuits circuits;

  CkksSteps(CkksParameters parameters, EvaluationKeys keys) {
    super(parameters, keys);
    this.parameters = parameters;
    this.circuits = new Circuits(this, parameters, keys);
  }

  @Override
  public CkksParameters parameters() {
    return parameters;
  }

  @Override
  public CkksCiphertext newCiphertext() {
    return new CkksCiphertext(parameters);
  }

  /** a + c in every slot. */
  public CkksCiphertext add(CkksCiphertext a, double c, CkksCiphertext out) {
    BigInteger scaled = round(c, a.scale());
    if (Bits.of(scaled) + 1 >= parameters.modulusBits(a.level())) {
      throw new IllegalArgumentException(
          "the constant does not fit the modulus at level %d; raise magnitudeBound"
              .formatted(a.level()));
    }
    return add(a, scaled, a.noise().plus(constantNoise(scaled)), out);
  }

  /** a·c, where c is rounded at the given scale, by which that of a is multiplied. */
  public CkksCiphertext multiply(CkksCiphertext a, double c, double scale, CkksCiphertext out) {
    parameters.requireScale(scale);
    BigInteger scaled = round(c, scale);
    NoiseEstimate noise = scaled.doubleValue() == c * scale
        ? a.noise().shift(Bits.of(scaled))
        : a.noise().times(constantNoise(scaled));
    return multiply(a, scaled, a.scale() * scale, noise, out);
  }

  /**
   * A matrix times a, rescaled. The matrix is encoded at the given scale, so that of the result is
   * the product of the two, over the prime that is dropped.
   */
  public CkksCiphertext multiply(
      CkksMatrix matrix, CkksCiphertext a, double scale, CkksCiphertext out) {
    return circuits.multiply(matrix, a, scale, out);
  }

  /**
   * p(a) at exactly this scale, relinearized, and {@link Chebyshev#depth} levels lower. It takes
   * one more if the scale of a is well above the primes.
   */
  public CkksCiphertext evaluate(Chebyshev p, CkksCiphertext a, double scale, CkksCiphertext out) {
    return circuits.evaluate(p, a, scale, out);
  }

  /**
   * The same values at a lower level and at exactly this scale. A product that awaits its rescale
   * needs two levels for that, unless the rescale alone gives the scale.
   */
  public CkksCiphertext adjust(CkksCiphertext a, int level, double scale, CkksCiphertext out) {
    Checks.range("level", level, 0, a.level() - 1);
    parameters.requireScale(scale);
    if (isSameScale(a.scale(), scale)) {
      return dropToLevel(a, level, out);
    }
    if (a.level() > level + 1 && awaitsRescale(a)) {
      return adjust(settle(a), level, scale, out);
    }
    double factor = scale * parameters.prime(level + 1) / a.scale();
    if (Math.abs(factor - Math.rint(factor)) > factor * COARSEST) {
      throw new IllegalArgumentException(String.format(
          Locale.ROOT,
          "one prime cannot take a scale of %.1f bits to exactly %.1f; go a level lower",
          Bits.of(a.scale()),
          Bits.of(scale)));
    }
    CkksCiphertext above = dropToLevel(a, level + 1, newCiphertext());
    return withScale(rescale(multiply(above, 1, factor, above), out), scale, out);
  }

  /** Whether the scale is nearer to that of a product than to its level's, with a level to spare. */
  boolean awaitsRescale(CkksCiphertext a) {
    return a.level() > parameters.lowestLevel()
        && a.scale()
            > parameters.scale(a.level()) * Math.sqrt((double) parameters.prime(a.level()));
  }

  /** A new ciphertext a level lower, as near to the scale of that level as an integer takes it. */
  CkksCiphertext settle(CkksCiphertext a) {
    double factor = parameters.scale(a.level() - 1) * parameters.prime(a.level()) / a.scale();
    CkksCiphertext out = multiply(a, 1, Math.max(1, Math.rint(factor)), newCiphertext());
    return rescale(out, out);
  }

  /** The same polynomials under another scale, so that the values change by the ratio of the two. */
  public CkksCiphertext withScale(CkksCiphertext a, double scale, CkksCiphertext out) {
    parameters.requireScale(scale);
    checkNoise(a.noise(), a.level(), scale);
    return reshape(a, a.size(), a.level(), scale, a.noise(), a == out ? out : copy(a, out));
  }

  private static BigInteger round(double c, double scale) {
    if (!Double.isFinite(c)) {
      throw new IllegalArgumentException("the constant is NaN or infinite");
    }
    BigDecimal exact = new BigDecimal(c).multiply(new BigDecimal(scale));
    return exact.setScale(0, RoundingMode.HALF_EVEN).toBigInteger();
  }

  /** One coefficient is rounded, which counts as a smaller error in all that decoding reads. */
  private NoiseEstimate constantNoise(BigInteger scaled) {
    return new NoiseEstimate(-1 - Bits.of(2.0 * parameters.slotCount()) / 2, Bits.of(scaled));
  }

  @Override
  protected NoiseEstimate messageNoise(double scale) {
    return new NoiseEstimate(CkksPlaintext.ROUNDING_BITS, Bits.of(scale));
  }

  @Override
  protected NoiseEstimate productNoise(CkksCiphertext a, CkksCiphertext b) {
    return a.noise().times(b.noise());
  }

  @Override
  protected double productScale(double a, double b) {
    return a * b;
  }

  @Override
  protected double dividedScale(double scale, int level) {
    // Squaring doubles a relative error, so different paths to a level would drift apart.
    double divided = scale / parameters.prime(level);
    return isSameScale(divided, parameters.scale(level - 1))
        ? parameters.scale(level - 1)
        : divided;
  }

  @Override
  protected boolean isSameScale(double a, double b) {
    return Math.abs(a - b) <= a * TOLERANCE;
  }

  @Override
  protected void checkFlooded(NoiseEstimate noise, double scale) {
    double precision = parameters.precisionBits(noise, scale);
    if (precision < 1) {
      throw new NoiseException(
          "flooding would leave no precision; raise scaleBits by %d or more, or lower floodingBits"
              .formatted((int) Math.ceil(1 - precision)));
    }
  }

  @Override
  protected NoiseEstimate checkNoise(NoiseEstimate noise, int level, double scale) {
    double bits = Bits.of(scale);
    if (bits + 1 >= parameters.modulusBits(level)) {
      throw new NoiseException(String.format(
          Locale.ROOT,
          "a scale of %.1f bits leaves no room in the %.1f bits of level %d; rescale sooner, or raise the depth",
          bits,
          parameters.modulusBits(level),
          level));
    }
    if (parameters.precisionBits(parameters.noiseModel().fresh(), scale) < 0) {
      throw new NoiseException(String.format(
          Locale.ROOT,
          "a scale of %.1f bits drowns in the noise; rescale only after a product, or raise scaleBits",
          bits));
    }
    // The caller has promised that the values keep to the bound, whatever their intervals say.
    double peak = bits + Bits.of(parameters.magnitudeBound());
    return new NoiseEstimate(
        Math.min(noise.deviationBits(), parameters.modulusBits(level)),
        Math.min(noise.peakBits(), peak));
  }
}
