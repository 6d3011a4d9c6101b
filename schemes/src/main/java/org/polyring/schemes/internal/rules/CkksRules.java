package org.polyring.schemes.internal.rules;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;

/** The rules of CKKS, where the phase is the values times the scale, plus an error. */
public final class CkksRules extends Rules {
  /** The deviation of a rounding error. */
  public static final double ROUNDING_BITS = -Bits.of(12) / 2;

  /** Scales that differ by less than this fraction do so only by the rounding of doubles. */
  private static final double SAME_SCALE = 0x1p-46;

  public final Ladder ladder;

  public CkksRules(Chain chain, NoiseModel model, Ladder ladder) {
    super(chain, model);
    this.ladder = ladder;
  }

  @Override
  public int slotCount() {
    return ladder.slotCount();
  }

  @Override
  public int rowLength() {
    return ladder.slotCount();
  }

  @Override
  public int depth() {
    return ladder.freshLevel() - ladder.lowestLevel();
  }

  @Override
  public int lowestLevel() {
    return ladder.lowestLevel();
  }

  @Override
  public int freshLevel() {
    return ladder.freshLevel();
  }

  @Override
  public double scale(int level) {
    return ladder.scale(chain.requireLevel(level));
  }

  @Override
  public double requireScale(double scale) {
    if (!(scale > 0 && Double.isFinite(scale))) {
      throw new IllegalArgumentException(
          "the scale is " + scale + ", but must be positive and finite");
    }
    return scale;
  }

  /** Refuses an input that is too large. */
  public void requireMagnitude(double magnitude) {
    if (magnitude > ladder.magnitudeBound()) {
      throw new IllegalArgumentException(
          "a value is larger than the magnitudeBound of %s; raise that, or scale the values down"
              .formatted(ladder.magnitudeBound()));
    }
  }

  /** The level that a comes to after so many, which must not be below the lowest. */
  public int requireLevels(Shape a, int depth, int lowest, String what) {
    if (a.level() - depth < lowest) {
      throw new NoiseException(
          "%s takes %d level%s, but %d are left"
              .formatted(what, depth, depth == 1 ? "" : "s", Math.max(0, a.level() - lowest)),
          "raise the depth, now " + depth());
    }
    return a.level() - depth;
  }

  @Override
  public Tensoring tensoring() {
    return new Tensoring(Tensoring.Kind.PLAIN, 1);
  }

  @Override
  public Scalar factor(Number c, double scale) {
    if (!Double.isFinite(c.doubleValue())) {
      throw new IllegalArgumentException("the constant is NaN or infinite");
    }
    BigDecimal exact =
        new BigDecimal(c.doubleValue()).multiply(new BigDecimal(requireScale(scale)));
    BigDecimal rounded = exact.setScale(0, RoundingMode.HALF_EVEN);
    // One coefficient is rounded, which counts as a smaller error in all that decoding reads.
    double error = Bits.of(exact.subtract(rounded).doubleValue()) - Bits.of(2.0 * slotCount()) / 2;
    BigInteger integer = rounded.toBigInteger();
    return new Scalar(c, integer, new Operand(scale, new NoiseEstimate(error, Bits.of(integer))));
  }

  @Override
  public Scalar term(Number c, int level, double scale) {
    Scalar term = factor(c, scale);
    if (Bits.of(term.integer()) + 1 >= chain.modulusBits(level)) {
      throw new IllegalArgumentException(
          "the constant does not fit the modulus at level %d; raise magnitudeBound"
              .formatted(level));
    }
    return term;
  }

  @Override
  public double ratio(double to, double from) {
    return to / from;
  }

  @Override
  public boolean isSameScale(double a, double b) {
    return Math.abs(a - b) <= a * SAME_SCALE;
  }

  @Override
  public double productScale(double a, double b) {
    return a * b;
  }

  @Override
  public Shape transformed(Shape a, Gain matrix, double scale, int level) {
    NoiseEstimate rotated = a.noise().plusIndependent(keySwitchNoise(a.level()));
    double rounding = ROUNDING_BITS + Bits.of(matrix.diagonals()) / 2;
    var noise = new NoiseEstimate(
        Bits.hypot(
            rotated.deviationBits() + matrix.deviationBits() + Bits.of(requireScale(scale)),
            rounding + rotated.peakBits()),
        rotated.peakBits() + matrix.peakBits() + Bits.of(scale));
    return divided(a.withScale(a.scale() * scale).withNoise(noise), level);
  }

  /** The same shape, for values that are known to be at most so large. */
  public Shape bounded(Shape a, double magnitude) {
    double peak = Math.min(a.noise().peakBits(), Bits.of(magnitude) + Bits.of(a.scale()));
    return a.withNoise(new NoiseEstimate(a.noise().deviationBits(), peak));
  }

  public double precisionBits(Shape a) {
    return ladder.precisionBits(a.noise(), a.scale());
  }

  @Override
  public Shape checked(Shape result) {
    double bits = Bits.of(result.scale());
    double modulus = chain.modulusBits(result.level());
    if (bits + 1 >= modulus) {
      throw new NoiseException(
          String.format(
              Locale.ROOT,
              "a scale of %.1f bits leaves no room in the %.1f bits of level %d",
              bits,
              modulus,
              result.level()),
          "rescale sooner, or raise the depth");
    }
    if (ladder.precisionBits(model.fresh(), result.scale()) < 0) {
      throw new NoiseException(
          String.format(Locale.ROOT, "a scale of %.1f bits drowns in the noise", bits),
          "rescale only after a product, or raise scaleBits");
    }
    // The caller has promised that the values keep to the bound, whatever their intervals say.
    NoiseEstimate noise = bounded(result, ladder.magnitudeBound()).noise();
    return result.withNoise(
        new NoiseEstimate(Math.min(noise.deviationBits(), modulus), noise.peakBits()));
  }

  @Override
  public Shape checkedAfterFlooding(Shape result) {
    double precision = precisionBits(result);
    if (precision < 1) {
      throw new NoiseException(
          "flooding would leave no precision",
          "raise scaleBits by %d or more, or lower floodingBits"
              .formatted((int) Math.ceil(1 - precision)));
    }
    return checked(result);
  }

  @Override
  NoiseEstimate messageNoise(double scale) {
    return new NoiseEstimate(ROUNDING_BITS, Bits.of(scale));
  }

  @Override
  NoiseEstimate productNoise(Shape a, Shape b) {
    return a.noise().times(b.noise());
  }

  @Override
  double dividedScale(double scale, int from, int to) {
    // Squaring doubles a relative error, so different paths to a level would drift apart.
    double divided = scale / chain.divisor(from, to);
    return isSameScale(divided, scale(to)) ? scale(to) : divided;
  }

  @Override
  int productDepth() {
    return 0;
  }
}
