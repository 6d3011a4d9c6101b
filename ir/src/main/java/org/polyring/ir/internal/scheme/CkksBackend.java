package org.polyring.ir.internal.scheme;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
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

/** CKKS, whose types have only the rounded logarithm of each scale. The steps find the exact ones. */
public final class CkksBackend extends Backend<CkksCiphertext, double[]> {
  private final Ckks scheme;
  private final CkksParameters parameters;
  private final CkksEvaluator evaluator;
  private final CkksSteps exact;

  public CkksBackend(Ckks scheme) {
    this(scheme, scheme.evaluator(), null);
  }

  private CkksBackend(
      Ckks scheme, CkksEvaluator evaluator, @Nullable DryRun<CkksCiphertext, double[]> dry) {
    super(scheme, evaluator, CkksCiphertext.class, dry);
    this.scheme = scheme;
    this.parameters = scheme.parameters();
    this.evaluator = evaluator;
    this.exact = evaluator.steps();
  }

  @Override
  public CkksBackend withKeys(EvaluationKeys keys) {
    return new CkksBackend(scheme, scheme.evaluator(keys), null);
  }

  @Override
  public CkksBackend inTheClear() {
    DryRun<CkksCiphertext, double[]> run = scheme.dryRun();
    return new CkksBackend(scheme, scheme.evaluator(run), run);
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

  @Override
  public Message decrypt(Ciphertext a, boolean coefficients, Key key) {
    try {
      return new Message(dry == null ? scheme.decrypt(own(a), key.secret()) : dry.decrypt(own(a)));
    } catch (NoiseException e) {
      throw new IllegalArgumentException(
          "a result has outgrown its modulus; scale the values down, or compile with a larger first prime",
          e);
    }
  }

  @Override
  double bitsLeft(Ciphertext a) {
    return own(a).precisionBits();
  }

  private double written(BigInteger nominal) {
    return Math.pow(2, nominal.signum() > 0 ? nominal.doubleValue() : parameters.scaleBits());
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
    return atMost(exact.evaluate(series, own(a), freshScale(reached, scale), own(out)), level);
  }

  @Override
  public Matrix matrix(int[] indices, List<Message> diagonals) {

    var matrix = CkksMatrix.ofDiagonals(
        parameters,
        indices,
        diagonals.stream()
            .map(diagonal -> diagonal.reals(period(diagonal)))
            .toArray(double[][]::new));
    return new Matrix.OfReals(matrix);
  }

  /** The product is rescaled, and keeps its nominal scale. */
  @Override
  public Ciphertext transform(Matrix matrix, Ciphertext a, int level, Ciphertext out) {
    double scale = exact.scaleNear(a.scale(), Math.max(0, a.level() - 1))
        / a.scale()
        * (double) parameters.prime(a.level());
    return atMost(exact.multiply(matrix.reals(), own(a), scale, own(out)), level);
  }

  public Ciphertext bootstrap(Ciphertext a, int level, BigInteger scale, Ciphertext out) {
    CkksCiphertext fresh = evaluator.bootstrap(own(a));
    double due = freshScale(level, scale);
    if (level < fresh.level()) {
      return exact.adjust(fresh, level, due, own(out));
    }
    return due < 2 * fresh.scale()
        ? fresh
        : exact.multiply(fresh, 1, Math.rint(due / fresh.scale()), own(out));
  }
}
