package org.polyring.schemes.internal.rules;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Range;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;
import org.polyring.schemes.internal.chain.Request;

/** The rules of CKKS, where the phase is the values times the scale, plus an error. */
public final class CkksRules extends Rules {
  /** The deviation of a rounding error. */
  public static final double ROUNDING_BITS = -Bits.of(12) / 2;

  /** The precision that flooding must leave. */
  public static final int LEAST_PRECISION_BITS = 8;

  /** A value that has wrapped is near uniform, and leaves so many bits spare once in 2^40. */
  public static final int SPARE_BITS = 40;

  public static final int MAX_SCALE_BITS = 60;

  /** The precision of encoding and decoding in doubles, relative to the largest value. */
  private static final int DOUBLE_BITS = 51;

  /** Scales that differ by less than this fraction do so only by the rounding of doubles. */
  private static final double SAME_SCALE = 0x1p-46;

  public final Ladder ladder;
  public final Drowning drowning = new Drowning(this);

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
  String builderSlotAdvice(int values) {
    int most = Request.MAX_DEGREE / 2;
    return values <= most
        ? "call slots(%d) on the builder".formatted(values)
        : "split them into several vectors, since no degree has over %d slots".formatted(most);
  }

  @Override
  public Range inputRange() {
    return ladder.inputRange();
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

  /** Refuses values that are not known to be real, and to lie in the interval of a polynomial. */
  public void requireInterval(Shape a, Range interval, String what) {
    if (!a.contents().isReal() && !a.contents().vouched()) {
      throw new NoiseException(
          what + " takes real values, but these may be complex",
          "if they are not, " + assume(interval));
    }
    requireRange(a.range(), interval, what);
  }

  /** Refuses values unless both their parts are known to be at most so large. */
  public void requireParts(Shape a, double magnitude, String what) {
    requireRange(a.range(), Range.within(magnitude), what);
    requireRange(Range.within(a.contents().imaginary()), Range.within(magnitude), what);
  }

  private void requireRange(Range known, Range needed, String what) {
    if (!Intervals.isWithin(known, needed)) {
      throw new NoiseException(
          "%s needs values in %s, but these are only known to lie in %s"
              .formatted(what, needed, known),
          advice.narrowerInputs + ", or if you are sure of the values, " + assume(needed));
    }
  }

  private static String assume(Range range) {
    return "add x = on.assume(x, %s, %s)".formatted(range.low(), range.high());
  }

  /** The largest absolute value that the modulus of a holds at its scale, with a margin for errors. */
  private double capacity(Shape a) {
    return Math.pow(2, chain.modulusBits(a.level()) - Bits.of(a.scale()) - 1.25);
  }

  /** How far the Euclidean norm of the phase, which is that of the slots, lies below the modulus. */
  public double spareBits(Shape a, double rootMeanSquare) {
    return chain.modulusBits(a.level()) - Bits.of(rootMeanSquare) - Bits.of(a.scale());
  }

  /** Where the range fits, values that fill the modulus still show that it was wrongly assumed. */
  @Override
  public void requireUnwrapped(Shape a, double rootMeanSquare) {
    if (!(spareBits(a, rootMeanSquare) > (fits(a) ? 1 : SPARE_BITS))) {
      throw outgrown(a);
    }
  }

  /** Refuses what might be decrypted wrongly by a library that, unlike ours, checks nothing. */
  public void requireProven(Shape a) {
    if (!fits(a)) {
      throw outgrown(a);
    }
    if (Drowning.mayDrown(drowning.unseenError(a))) {
      throw new NoiseException(
          "the error may have drowned the result, and the client could not tell",
          advice.narrowerInputs + ", or " + advice.largerScale);
    }
  }

  private NoiseException outgrown(Shape a) {
    return new NoiseException(
        String.format(
            Locale.ROOT,
            "the values may have outgrown the modulus: level %d holds ±%.3g, and their range is %s",
            a.level(),
            capacity(a),
            a.range()),
        "%s%s, vouch for this result with x = on.assume(x, low, high), or for larger results %s"
            .formatted(Drowning.strayAdvice(a), advice.narrowerInputs, advice.moreRoom));
  }

  /** Whether the range proves that the values have not wrapped. */
  private boolean fits(Shape a) {
    return a.contents().magnitude() <= capacity(a);
  }

  /** The level that a comes to after so many, which must not be below the lowest. */
  public int requireLevels(Shape a, int depth, int lowest, String what) {
    if (a.level() - depth < lowest) {
      throw new NoiseException(
          "%s takes %d level%s, but %d are left"
              .formatted(what, depth, depth == 1 ? "" : "s", Math.max(0, a.level() - lowest)),
          advice == Advice.SEAL ? advice.moreLevels : "raise the depth, now " + depth());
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
    double error = Bits.of(exact.subtract(rounded).doubleValue()) - slotBits();
    BigInteger integer = rounded.toBigInteger();
    return Scalar.known(c, scale, integer, new NoiseEstimate(error, Bits.of(integer)));
  }

  /** How a number was rounded would give it away, so any but an integer at scale 1 counts as the worst. */
  @Override
  public Scalar hidden(Scalar c) {
    boolean exact = c.scale() == 1 && c.noise().deviationBits() == Double.NEGATIVE_INFINITY;
    Scalar hidden = c.hidden(exact ? Double.NEGATIVE_INFINITY : -1 - slotBits());
    double peak = Bits.of(hidden.range().magnitude() * c.scale() + (exact ? 0 : 0.5));
    var noise =
        new NoiseEstimate(hidden.noise().deviationBits(), Math.min(peak, Double.MAX_EXPONENT));
    return new Scalar(c.value(), c.scale(), c.integer(), noise, hidden.range());
  }

  /** How much larger the error of a slot is than that of each coefficient which decoding reads. */
  private double slotBits() {
    return Bits.of(2.0 * slotCount()) / 2;
  }

  @Override
  public Scalar term(Number c, int level, double scale) {
    Scalar term = factor(c, scale);
    if (Bits.of(term.integer()) + 1 >= chain.modulusBits(level)) {
      throw new IllegalArgumentException("the constant does not fit the modulus at level %d; %s"
          .formatted(level, advice.moreRoom));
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
            rotated.deviationBits() + matrix.noiseBits() + Bits.of(requireScale(scale)),
            rounding + rotated.peakBits()),
        rotated.peakBits() + Bits.of(matrix.rowSum()) + Bits.of(scale));
    Contents contents = transformed(a.contents(), matrix);
    return divided(a.withScale(a.scale() * scale).withNoise(noise).withContents(contents), level);
  }

  /** X^k is a root of unity in each slot. */
  @Override
  public Shape timesMonomial(Shape a, long k) {
    Slots slots = a.slots().kind() == Slots.Kind.TOTAL ? a.slots().cleaned() : a.slots();
    return a.withContents(Contents.complex(a.contents().magnitude(), slots));
  }

  /** The peak of the estimate is the magnitude times the scale. */
  @Override
  public Contents contentsOfFilled(Shape a) {
    return Contents.complex(Math.pow(2, a.noise().peakBits()) / a.scale(), Slots.all(slotCount()));
  }

  /** Whoever stored it had to keep to the magnitude bound. */
  @Override
  public Contents contentsOfUnlabelled() {
    return Contents.complex(ladder.magnitudeBound(), Slots.all(slotCount()));
  }

  public double precisionBits(Shape a) {
    return Math.min(ladder.precisionBits(a.noise(), a.scale()), encodingBits(a));
  }

  /** The bits after the point that doubles leave of values as large as the range allows. */
  private double encodingBits(Shape a) {
    return doubleBits(a) - Bits.of(Math.min(a.contents().magnitude(), capacity(a)));
  }

  /** What doubles have lost of the wider range stays lost, and so joins the estimate. */
  @Override
  public Shape assumed(Shape a, Range claim) {
    double lost = Bits.of(a.scale()) - slotBits() - encodingBits(a);
    var noise =
        new NoiseEstimate(Math.max(a.noise().deviationBits(), lost), a.noise().peakBits());
    return super.assumed(a, claim).withNoise(noise);
  }

  /** The relative precision that doubles allow. Each product may have doubled their error. */
  private double doubleBits(Shape a) {
    return DOUBLE_BITS - Math.max(0, freshLevel() - a.level());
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
          "rescale sooner, or " + advice.moreLevels);
    }
    if (ladder.precisionBits(model.fresh(), result.scale()) < 0) {
      throw new NoiseException(
          String.format(Locale.ROOT, "a scale of %.1f bits drowns in the noise", bits),
          "rescale only after a product, or " + advice.largerScale);
    }
    // The phase is no larger than its values and its error together, and nothing outgrows the
    // modulus.
    double deviation = Math.min(result.noise().deviationBits(), modulus);
    double values = Math.min(Bits.of(result.contents().magnitude()) + bits, modulus);
    double error = deviation + Bits.of(chain.degree()) / 2 + 2;
    return result.withNoise(new NoiseEstimate(deviation, Bits.sum(values, error)));
  }

  @Override
  public Shape checkedAfterFlooding(Shape result, int spareFloodingBits) {
    double missing = LEAST_PRECISION_BITS - ladder.precisionBits(result.noise(), result.scale());
    if (missing > 0) {
      throw new NoiseException(
          "flooding would leave under %d bits of precision".formatted(LEAST_PRECISION_BITS),
          floodAdvice((int) Math.ceil(missing), spareFloodingBits));
    }
    return checked(result);
  }

  /**
   * Room for the error of products with values up to the magnitude bound at each level that is used, and
   * of a sum over the slots; but no more than leaves the least precision.
   */
  @Override
  public double floodBits(Shape a, int floodingBits) {
    int products = 1 + Math.max(0, freshLevel() - a.level());
    double growth = products * Bits.of(2 * ladder.magnitudeBound()) + Bits.of(slotCount());
    double ample = model.boundBits(keySwitchNoise(a.level())) + growth + floodingBits;
    return Math.min(ample, deviationBits(a, LEAST_PRECISION_BITS));
  }

  /** The deviation that leaves a so many bits of precision. */
  public double deviationBits(Shape a, int precisionBits) {
    return Bits.of(a.scale()) - slotBits() - precisionBits;
  }

  /** The widest range that fits the modulus, and that doubles hold to the flood's precision. It is complex, lest it tell whether an operand was. */
  @Override
  public Contents contentsOfFlooded(Shape a) {
    double precise = Math.pow(2, doubleBits(a) - ladder.precisionBits(a.noise(), a.scale()));
    double widest = Math.min(capacity(a), precise) / 1.5;
    if (Math.max(a.range().magnitude(), a.contents().imaginary()) > widest) {
      throw new NoiseException(
          String.format(
              Locale.ROOT,
              "flooding hides the range, so it must be known to lie within ±%.3g, but it is %s",
              widest,
              a.range()),
          advice.narrowerInputs + ", or vouch for the values with x = on.assume(x, low, high)");
    }
    return Contents.complex(widest, a.slots());
  }

  /** A larger scale may take twice the degree, which costs two bits. */
  @Override
  public String floodAdvice(int missingBits, int spareFloodingBits) {
    int scaleBits = ladder.scaleBits() + missingBits + 2;
    String larger = advice == Advice.SEAL
        ? "%s by %d bits, or ".formatted(advice.largerScale, missingBits)
        : "raise scaleBits to %d, or ".formatted(scaleBits);
    return (scaleBits <= MAX_SCALE_BITS ? larger : "")
        + (missingBits <= spareFloodingBits
            ? "lower floodingBits by %d, or ".formatted(missingBits)
            : "")
        + advice.narrowerInputs;
  }

  @Override
  public NoiseEstimate messageNoise(double scale, Contents contents) {
    return new NoiseEstimate(ROUNDING_BITS, Bits.of(contents.magnitude()) + Bits.of(scale));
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
