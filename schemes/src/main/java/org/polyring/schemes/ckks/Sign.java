package org.polyring.schemes.ckks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.internal.Lazy;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.circuit.PowerTree;

/**
 * The sign of values in [-1, 1] that keep a gap from zero, as a composition of minimax polynomials (Lee,
 * Lee, No and Kim, "Minimax approximation of sign function by composite polynomial for homomorphic
 * comparison", 2022). Values inside the gap give something between -1 and 1.
 *
 * <p>Each stage widens the gap for the next, and leaves room for its own noise. Immutable and thread-safe.
 */
public final class Sign implements DoubleUnaryOperator {
  /** Searches the degrees that reach an error at the least depth. Not thread-safe. */
  public static final class Builder {
    private static final int MAX_DEPTH = 80;

    private final double gap;
    private final double error;
    private SlotNoise noise = SlotNoise.NONE;
    private double imaginary;
    private int maxDegree = 31;

    private Builder(double gap, double error) {
      if (!(gap >= LEAST_GAP && gap <= 1 && error >= LEAST_ERROR && error < 1)) {
        throw new IllegalArgumentException(
            "the gap is %s and the error %s, but they must be from 2^-32 and 2^-42 to 1"
                .formatted(gap, error));
      }
      this.gap = gap;
      this.error = error;
    }

    /** Leaves room for this noise between the stages. The default is none. */
    public Builder noise(SlotNoise between) {
      noise = between;
      return this;
    }

    /** Bounds the imaginary parts of the argument, where they pass the noise of one step. */
    public Builder imaginary(double bound) {
      imaginary = bound;
      return this;
    }

    /** The highest degree of a stage, from 3 to 31, the default. Short stages fit between bootstraps. */
    public Builder maxDegree(int degree) {
      maxDegree = Checks.range("the degree of a stage", degree, 3, 31);
      return this;
    }

    /**
     * Makes the choice.
     *
     * @throws IllegalArgumentException if the noise is too large for the gap or the error
     */
    public Sign build() {
      // For each depth, the stages that leave the widest gap.
      Map<Integer, List<SignStage>> widest = new HashMap<>(Map.of(0, List.of()));
      for (int depth = 2; depth <= MAX_DEPTH; depth++) {
        List<List<SignStage>> candidates = candidates(widest, depth);
        var done = candidates.stream()
            .filter(stages -> last(stages).error() <= error)
            .min(Comparator.comparingDouble(Builder::work));
        if (done.isPresent()) {
          return new Sign(gap, done.get());
        }
        int key = depth;
        candidates.stream()
            .filter(stages -> last(stages).nextGap() > last(stages).gap())
            .max(Comparator.comparingDouble(stages -> last(stages).nextGap()))
            .ifPresent(stages -> widest.put(key, stages));
      }
      throw new IllegalArgumentException(String.format(
          Locale.ROOT,
          "the noise is too large for a sign with a gap of %.3g and an error of %.3g; raise scaleBits, the gap or the error",
          gap,
          error));
    }

    private List<List<SignStage>> candidates(Map<Integer, List<SignStage>> widest, int depth) {
      List<List<SignStage>> candidates = new ArrayList<>();
      double usual = SlotNoise.TAIL * noise.betweenSteps();
      for (int degree = 3; degree <= maxDegree; degree = 2 * degree + 1) {
        List<SignStage> before = widest.get(depth - PowerTree.depth(degree));
        if (before != null) {
          SignStage next = before.isEmpty()
              ? SignStage.of(gap, degree, noise, Math.max(usual, imaginary))
              : SignStage.of(last(before).nextGap(), degree, noise, usual);
          if (next != null) {
            candidates.add(Stream.concat(before.stream(), Stream.of(next)).toList());
          }
        }
      }
      return candidates;
    }

    /** The products of a stage grow with the root of its degree. */
    private static double work(List<SignStage> stages) {
      return stages.stream().mapToDouble(stage -> Math.sqrt(stage.degree())).sum();
    }
  }

  /** The least gap. */
  public static final double LEAST_GAP = 0x1p-32;

  /** The least error. */
  public static final double LEAST_ERROR = 0x1p-42;

  private final double gap;
  private final List<SignStage> fits;
  private final Lazy<List<Chebyshev>> stages;

  private Sign(double gap, List<SignStage> fits) {
    this.gap = gap;
    this.fits = fits;
    stages = new Lazy<>(() -> IntStream.range(0, fits.size())
        .mapToObj(i -> fits.get(i).polynomial(i + 1 < fits.size() ? fits.get(i).divisor() : 1))
        .toList());
  }

  /**
   * The sign whose {@link #evaluate evaluation} under these parameters is within an error, noise included.
   * The gap and the interval must hold for the argument with the error that it has.
   *
   * @throws IllegalArgumentException if the noise is too large for the gap or the error
   */
  public static Sign of(CkksParameters parameters, double gap, double error) {
    Sign sign = builder(gap, error / 2)
        .noise(SlotNoise.of(parameters))
        .maxDegree((1 << Math.max(2, Math.min(5, parameters.depth()))) - 1)
        .build();
    double noise = last(sign.fits).noise();
    if (sign.error() + noise > error) {
      throw new IllegalArgumentException(String.format(
          Locale.ROOT,
          "the noise of the last stage can reach %.3g, but the error is %.3g; raise scaleBits or the error",
          noise,
          error));
    }
    return sign;
  }

  /** A builder for the polynomials alone, which tells their depth before there are parameters. */
  public static Builder builder(double gap, double error) {
    return new Builder(gap, error);
  }

  private static SignStage last(List<SignStage> stages) {
    return stages.get(stages.size() - 1);
  }

  /** The polynomials on [-1, 1], in the order in which they are applied. */
  public List<Chebyshev> stages() {
    return stages.get();
  }

  /** The levels that all stages take. */
  public int depth() {
    return fits.stream().mapToInt(fit -> PowerTree.depth(fit.degree())).sum();
  }

  /** The least distance from zero at which the error holds. */
  public double gap() {
    return gap;
  }

  /** The largest distance from the sign outside the gap, before the noise of the last stage. */
  public double error() {
    return last(fits).error();
  }

  /** The keys that {@link #evaluate} needs, apart from those of any bootstrap. */
  public KeyRequest keyRequest() {
    return KeyRequest.multiplication().and(KeyRequest.conjugation());
  }

  /** The value in the clear. */
  @Override
  public double applyAsDouble(double x) {
    double value = x;
    for (Chebyshev stage : stages()) {
      value = stage.applyAsDouble(value);
    }
    return value;
  }

  /**
   * A lower bound on the results for all arguments from x to 1, before the noise of the last stage. Inside
   * the gap it bounds the error of x times its sign.
   */
  public double leastFrom(double x) {
    double least = x;
    for (SignStage stage : fits.subList(0, fits.size() - 1)) {
      least = (stage.leastFrom(least) - stage.noise()) / stage.divisor();
    }
    return last(fits).leastFrom(least);
  }

  /**
   * The sign in the used slots of x, whose range must lie in [-1, 1]. Under parameters that can bootstrap,
   * it does so before a stage that lacks the levels.
   *
   * <p>Each stage keeps only the real part. The result's error is the one given to {@link #of}. Its
   * {@link CkksCiphertext#precisionBits} assumes the steepest slope of each stage, and is of no
   * use.
   */
  public CkksCiphertext evaluate(CkksEvaluator on, CkksCiphertext x) {
    CkksParameters parameters = on.parameters();
    CkksCiphertext value = x;
    for (int i = 0; i < fits.size(); i++) {
      Chebyshev stage = stages().get(i);
      if (parameters.canBootstrap() && value.level() - parameters.lowestLevel() < stage.depth()) {
        value = on.bootstrap(value);
      }
      // The stages would blow up the imaginary parts of the noise, so each keeps the real parts.
      double[] halved = Arrays.stream(stage.coefficients()).map(c -> c / 2).toArray();
      CkksCiphertext half = on.evaluate(Chebyshev.of(-1, 1, halved), value);
      double bound = i + 1 < fits.size() ? 1 : last(fits).divisor();
      value = on.assume(on.add(half, on.conjugate(half)), -bound, bound);
    }
    return value;
  }

  @Override
  public String toString() {
    return fits.stream()
        .map(stage -> Integer.toString(stage.degree()))
        .collect(Collectors.joining(", ", "sign of degrees ", ""));
  }
}
