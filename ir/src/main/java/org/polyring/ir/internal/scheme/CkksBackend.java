package org.polyring.ir.internal.scheme;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.ckks.CkksSteps;

/**
 * CKKS, whose types have only the rounded logarithm of each scale.
 *
 * <p>Exact scales are steered to a ladder of one for each level, and to its square, so that the terms
 * of a sum agree whichever way they came.
 */
public final class CkksBackend extends Backend<CkksCiphertext> {
  /** Scales that differ by less than this fraction are taken for one; the values err by as much. */
  private static final double NEGLIGIBLE = 0x1p-22;

  /** The same, where no level is left to remove the difference with. */
  private static final double TOLERABLE = 0x1p-12;

  /** Scales that differ by less than this fraction do so only by the rounding of doubles. */
  private static final double ROUNDING = 0x1p-47;

  private final Ckks scheme;
  private final CkksParameters parameters;
  private final CkksEvaluator evaluator;
  private final CkksSteps exact;
  private final double[] ladder;

  public CkksBackend(Ckks scheme) {
    this(scheme, scheme.evaluator());
  }

  private CkksBackend(Ckks scheme, CkksEvaluator evaluator) {
    super(scheme, evaluator, CkksCiphertext.class);
    this.scheme = scheme;
    this.parameters = scheme.parameters();
    this.evaluator = evaluator;
    this.exact = evaluator.steps();
    this.ladder = new double[parameters.topLevel() + 1];
    Arrays.setAll(ladder, parameters::scale);
  }

  @Override
  public CkksBackend withKeys(EvaluationKeys keys) {
    return new CkksBackend(scheme, scheme.evaluator(keys));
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
  public Message decrypt(Ciphertext a, boolean coefficients, SecretKey key) {
    try {
      return new Message(scheme.decrypt(own(a), key));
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

  /** Returns the first candidate within a factor of two of a scale, or else that scale. */
  private static double near(double scale, double... candidates) {
    return Arrays.stream(candidates)
        .filter(candidate -> gap(candidate, scale) < 0.5)
        .findFirst()
        .orElse(scale);
  }

  private double written(BigInteger nominal) {
    return Math.pow(2, nominal.signum() > 0 ? nominal.doubleValue() : parameters.scaleBits());
  }

  /** Returns the scale of a level or its square, if either is near a given scale. */
  private double steered(double scale, int level) {
    return near(scale, ladder[level], ladder[level] * ladder[level]);
  }

  @Override
  double freshScale(int level, BigInteger nominal) {
    return steered(written(nominal), level);
  }

  /** The product has the square of its level's scale, or has that of the next once it is rescaled. */
  @Override
  double factorScale(CkksCiphertext a, BigInteger nominal) {
    double here = ladder[a.level()];
    double below = ladder[Math.max(0, a.level() - 1)];
    return near(
        written(nominal), here * here / a.scale(), below * below * prime(a.level()) / a.scale());
  }

  private double prime(int level) {
    return (double) parameters.primes()[level];
  }

  private static double gap(double a, double b) {
    return Math.abs(a - b) / Math.max(a, b);
  }

  @Override
  List<CkksCiphertext> aligned(CkksCiphertext a, CkksCiphertext b) {
    if (a.level() == b.level() && gap(a.scale(), b.scale()) < ROUNDING) {
      return List.of(a, b);
    }
    boolean movesFirst = a.level() == b.level() ? a.scale() < b.scale() : a.level() > b.level();
    CkksCiphertext kept = movesFirst ? b : a;
    CkksCiphertext moved = movesFirst ? a : b;
    if (moved.level() > kept.level()) {
      if (moved.scale() > kept.scale() * Math.sqrt(prime(moved.level()))) {
        // A product that awaits its rescale. Adjusting it would round the factor too coarsely.
        moved = exact.rescale(moved, exact.newCiphertext());
        return movesFirst ? aligned(moved, kept) : aligned(kept, moved);
      }
      moved = exact.adjust(moved, kept.level(), kept.scale(), exact.newCiphertext());
    } else {
      // Where scales are not filled in, a fresh ciphertext may meet a product.
      double factor = Math.rint(kept.scale() / moved.scale());
      double gap = gap(moved.scale() * factor, kept.scale());
      if (gap <= (kept.level() > 0 ? NEGLIGIBLE : TOLERABLE)) {
        moved = exact.multiply(moved, 1, factor, exact.newCiphertext());
        exact.withScale(moved, kept.scale(), moved);
      } else if (kept.level() > 0) {
        moved = exact.adjust(moved, kept.level() - 1, kept.scale(), exact.newCiphertext());
        kept = exact.dropToLevel(kept, moved.level(), exact.newCiphertext());
      } else {
        throw new NoiseException(
            "the scales of its terms differ, and no level is left to align them with");
      }
    }
    return movesFirst ? List.of(moved, kept) : List.of(kept, moved);
  }

  /** For OpenFHE, HEIR leaves out the product by one that it would put before such a rescale. */
  @Override
  public Ciphertext rescale(Ciphertext a, boolean scaled, Ciphertext out) {
    if (!scaled && a.level() > 0 && a.scale() < Math.pow(2, 1.5 * parameters.scaleBits())) {
      return exact.adjust(own(a), a.level() - 1, ladder[a.level() - 1], own(out));
    }
    return super.rescale(a, scaled, out);
  }

  /** Dropping limbs would keep the scale of a higher level, so the last one is divided by. */
  @Override
  public Ciphertext reduce(Ciphertext a, int level, Ciphertext out) {
    return level < a.level()
        ? exact.adjust(own(a), level, steered(a.scale(), level), own(out))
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
    return new Matrix(matrix, matrix.keyRequest());
  }

  /** The product is rescaled, and keeps its nominal scale. */
  @Override
  public Ciphertext transform(Matrix matrix, Ciphertext a, int level, Ciphertext out) {
    double scale = steered(a.scale(), Math.max(0, a.level() - 1)) / a.scale() * prime(a.level());
    return atMost(exact.multiply((CkksMatrix) matrix.prepared(), own(a), scale, own(out)), level);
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
