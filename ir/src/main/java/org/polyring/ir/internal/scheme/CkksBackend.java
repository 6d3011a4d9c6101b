package org.polyring.ir.internal.scheme;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.ckks.CkksSteps;

/**
 * CKKS, whose types have only the rounded logarithm of each scale. The steps find the exact ones.
 *
 * <p>A program declares no ranges. Where a step needs one it is assumed here, and {@link DryCkks} checks that
 * on the client's arguments.
 */
public sealed class CkksBackend extends Backend<CkksCiphertext, double[]> permits DryCkks {
  private static final int MAX_PRIME_BITS = 60;

  /** The widest range that a scheme takes. */
  static final double MAX_RANGE = 0x1p100;

  /** A bit for the sign, and a little more than the quarter of one that decryption keeps for errors. */
  private static final double HEADROOM_BITS = 1.3;

  private final Ckks scheme;
  private final CkksParameters parameters;
  private final CkksEvaluator evaluator;
  private final CkksSteps exact;
  private final boolean unseen;

  public CkksBackend(Ckks scheme) {
    this(scheme, scheme.evaluator(), null, false);
  }

  CkksBackend(
      Ckks scheme,
      CkksEvaluator evaluator,
      @Nullable DryRun<CkksCiphertext, double[]> dry,
      boolean unseen) {
    super(scheme, evaluator, CkksCiphertext.class, dry);
    this.scheme = scheme;
    this.parameters = scheme.parameters();
    this.evaluator = evaluator;
    this.exact = evaluator.steps();
    this.unseen = unseen;
  }

  @Override
  public CkksBackend withKeys(EvaluationKeys keys, @Nullable Accelerator device) {
    return new CkksBackend(
        scheme,
        device == null ? scheme.evaluator(keys) : scheme.evaluator(keys, device),
        null,
        unseen);
  }

  @Override
  public CkksBackend inTheClear() {
    return DryCkks.start(scheme, null);
  }

  /** Returns the same ops in a new dry run, which asks of each value that does not fit whether to refuse it. */
  public DryCkks checking(Predicate<Misfit> refuses) {
    return DryCkks.start(scheme, refuses);
  }

  @Override
  public CkksBackend unseen() {
    return new CkksBackend(scheme, evaluator, dry, true);
  }

  @Override
  public ScalarType slotType() {
    return new ScalarType(Real.F64);
  }

  @Override
  public Message message(Cells numbers, int from, int length, boolean coefficients) {
    boolean real = Types.kind(numbers.element()) instanceof Real;
    double[] values = new double[length];
    Arrays.setAll(
        values,
        i -> real ? numbers.real(0, from + i) : numbers.integer(0, from + i).doubleValue());
    return new Message(values);
  }

  @Override
  Plaintext encode(Message message) {
    return scheme.encode(message.reals(parameters.slotCount()));
  }

  /** The range is all that the level holds, so that it tells nothing of the values. */
  @Override
  Plaintext encodeInput(Message message, int level, double scale) {
    double largest = largest(message.reals(message.length()));
    double room = room(level, scale);
    Plaintext plaintext = encode(message);
    if (largest > room) {
      throw new IllegalArgumentException(
          "an input does not fit its modulus: " + advice(largest, room));
    }
    double range = unseen ? largest : room;
    return plaintext.inputRange(-range, range);
  }

  /** Returns the largest magnitude that a level holds at a scale. */
  final double room(int level, double scale) {
    double bits = IntStream.rangeClosed(0, level)
        .mapToDouble(i -> log2((double) parameters.prime(i)))
        .sum();
    return Math.min(MAX_RANGE, Math.pow(2, bits - log2(scale) - HEADROOM_BITS));
  }

  /** Says how large a value is, without giving it away, and what would hold it. */
  final String advice(double magnitude, double room) {
    int missing = bits(Math.pow(2, bits(magnitude)) / room);
    long firstBits = Math.round(log2((double) parameters.prime(0))) + missing;
    return String.format(
        Locale.ROOT,
        "values reach up to 2^%s, and there is room for ±%.3g; scale them down, or compile with %s",
        bits(magnitude),
        room,
        firstBits <= MAX_PRIME_BITS
            ? "a larger first prime, by heir-opt's first-mod-bits=" + firstBits
            : "a larger first prime or a smaller scale, so that heir-opt's first-mod-bits less scaling-mod-bits is "
                + (firstBits - parameters.scaleBits()));
  }

  static double largest(double[] values) {
    return Arrays.stream(values).map(Math::abs).max().orElseThrow();
  }

  /** Returns the exponent of the least power of two that is no smaller. */
  static int bits(double magnitude) {
    return Math.getExponent(Math.nextDown(magnitude)) + 1;
  }

  static double log2(double x) {
    return Math.log(x) / Math.log(2);
  }

  @Override
  public Message decrypt(Ciphertext a, boolean coefficients, Key key) {
    // A ciphertext that was stored without a range counts as complex, and a claim bounds both its
    // parts.
    double part = room(a.level(), a.scale()) / Math.sqrt(2);
    try {
      return new Message(scheme.decrypt(evaluator.assume(own(a), -part, part), key.secret()));
    } catch (NoiseException e) {
      throw new IllegalArgumentException(
          "a result has outgrown its modulus or drowned in its error; scale the values down, or compile with a larger first prime or scale",
          e);
    }
  }

  @Override
  public double bitsLeft(Ciphertext a) {
    return own(a).precisionBits();
  }

  private double written(BigInteger nominal) {
    return Math.pow(2, nominal.signum() > 0 ? nominal.doubleValue() : parameters.scaleBits());
  }

  /** Tells whether a ciphertext's scale is within a factor of two of a nominal one. */
  public final boolean hasScale(Ciphertext a, BigInteger nominal) {
    return Math.abs(log2(a.scale() / written(nominal))) < 1;
  }

  @Override
  public final int rowLength() {
    return parameters.slotCount();
  }

  @Override
  double freshScale(int level, BigInteger nominal) {
    return exact.scaleNear(written(nominal), level);
  }

  @Override
  double factorScale(CkksCiphertext a, BigInteger nominal) {
    return exact.factorScaleNear(written(nominal), a);
  }

  /** For OpenFHE, HEIR leaves out the product by one that it would put before such a rescale. */
  @Override
  public Ciphertext rescale(Ciphertext a, boolean scaled, Ciphertext out) {
    if (!scaled && a.level() > 0 && !exact.awaitsRescale(own(a))) {
      return exact.adjust(own(a), a.level() - 1, parameters.scale(a.level() - 1), own(out));
    }
    return super.rescale(a, scaled, out);
  }

  /** Dropping limbs would keep the scale of a higher level, so the last one is divided by. */
  @Override
  public Ciphertext reduce(Ciphertext a, int level, Ciphertext out) {
    return level < a.level()
        ? exact.adjust(own(a), level, exact.scaleNear(a.scale(), level), own(out))
        : super.reduce(a, level, out);
  }

  /** Evaluates a series, and ends at a level or below it. */
  public Ciphertext evaluate(
      Chebyshev series, Ciphertext a, int level, BigInteger scale, Ciphertext out) {
    int reached = Math.max(0, a.level() - series.depth());
    CkksCiphertext inside = evaluator.assume(own(a), series.lower(), series.upper());
    return atMost(exact.evaluate(series, inside, freshScale(reached, scale), own(out)), level);
  }

  @Override
  public Matrix matrix(int[] indices, List<Message> diagonals) {
    var matrix = CkksMatrix.ofDiagonals(
        parameters,
        indices,
        diagonals.stream()
            .map(diagonal -> diagonal.reals(period(diagonal)))
            .toArray(double[][]::new));
    return new Matrix.OfReals(matrix, Matrix.diagonals(indices, diagonals));
  }

  /** The product is rescaled, and keeps its nominal scale. */
  @Override
  public Ciphertext transform(Matrix matrix, Ciphertext a, int level, Ciphertext out) {
    double scale = exact.scaleNear(a.scale(), Math.max(0, a.level() - 1))
        / a.scale()
        * (double) parameters.prime(a.level());
    return atMost(exact.multiply(matrix.reals(), own(a), scale, own(out)), level);
  }

  final double bootstrapRange() {
    return parameters.bootstrapParameters().range();
  }

  public Ciphertext bootstrap(Ciphertext a, int level, BigInteger scale, Ciphertext out) {
    CkksCiphertext fresh =
        evaluator.bootstrap(evaluator.assume(own(a), -bootstrapRange(), bootstrapRange()));
    double due = freshScale(level, scale);
    if (level < fresh.level()) {
      return exact.adjust(fresh, level, due, own(out));
    }
    return due < 2 * fresh.scale()
        ? fresh
        : exact.multiply(fresh, 1, Math.rint(due / fresh.scale()), own(out));
  }
}
