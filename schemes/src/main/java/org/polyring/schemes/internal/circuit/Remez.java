package org.polyring.schemes.internal.circuit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.LUDecomposition;
import org.jspecify.annotations.Nullable;

/**
 * The exchange algorithm of Remez, which finds the Chebyshev series with the least largest error. Each
 * round makes the error alternate with one size on a set of points, and moves them to its extrema.
 */
public final class Remez {
  /** A series, and the least and the greatest value of the series minus the function. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never written.
  public record Fit(double[] series, double below, double above) {
    public double error() {
      return Math.max(-below, above);
    }
  }

  private record Extremum(double position, double error) {}

  private static final int ROUNDS = 30;
  private static final int SAMPLES_PER_TERM = 8;
  private static final int SECTIONS = 28;
  private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

  private final DoubleUnaryOperator f;
  private final int[] terms;

  /** Takes a position in [0, 1] to a point of the domain, so that extrema lie about evenly apart. */
  private final DoubleUnaryOperator point;

  private Remez(DoubleUnaryOperator f, int[] terms, DoubleUnaryOperator point) {
    this.f = f;
    this.terms = terms;
    this.point = point;
  }

  /** The best series for f on [-1, 1]. It is never worse than the interpolating one. */
  public static Fit of(DoubleUnaryOperator f, int degree) {
    var remez =
        new Remez(f, IntStream.rangeClosed(0, degree).toArray(), t -> -StrictMath.cos(Math.PI * t));
    // Points that lie symmetrically would show a symmetric function no error at all.
    return remez.improve(ChebyshevSeries.interpolate(f, degree), degree + 1.25);
  }

  /** The best odd series for 1 on [gap, 1], and so for the sign on that and its mirror image. */
  public static Fit ofSign(double gap, int degree) {
    int[] odd = IntStream.rangeClosed(0, degree / 2).map(k -> 2 * k + 1).toArray();
    DoubleUnaryOperator point = t -> {
      double sine = StrictMath.sin(Math.PI * t / 2);
      return Math.sqrt(gap * gap + (1 - gap * gap) * sine * sine);
    };
    return new Remez(x -> 1, odd, point).improve(new double[degree + 1], odd.length);
  }

  /** The best of a first series and of all rounds, which start from the positions i / divisor. */
  private Fit improve(double[] first, double divisor) {
    Fit best = fit(first, extrema(first));
    double[] reference =
        IntStream.rangeClosed(0, terms.length).mapToDouble(i -> i / divisor).toArray();
    for (int round = 0; round < ROUNDS; round++) {
      double[] series = levelled(reference);
      if (series == null) {
        break;
      }
      List<Extremum> extrema = extrema(series);
      Fit fit = fit(series, extrema);
      best = fit.error() < best.error() ? fit : best;
      thin(extrema);
      double least = extrema.stream().mapToDouble(e -> Math.abs(e.error)).min().orElse(0);
      // What counts of a sign with a narrow gap is how far its error stays below 1.
      double enough = 0x1p-12 * Math.min(least, Math.abs(1 - least)) + 0x1p-48;
      if (extrema.size() <= terms.length || fit.error() - least < enough) {
        break;
      }
      reference = extrema.stream().mapToDouble(Extremum::position).toArray();
    }
    return best;
  }

  private static Fit fit(double[] series, List<Extremum> extrema) {
    var errors = extrema.stream().mapToDouble(Extremum::error).summaryStatistics();
    return new Fit(series, errors.getMin(), errors.getMax());
  }

  /** The series whose error has one size and alternating signs at these positions, if they differ. */
  private double @Nullable [] levelled(double[] reference) {
    double[][] rows = new double[reference.length][reference.length];
    double[] values = new double[reference.length];
    double[] powers = new double[terms[terms.length - 1] + 1];
    for (int i = 0; i < reference.length; i++) {
      double x = point.applyAsDouble(reference[i]);
      for (int k = 0; k < powers.length; k++) {
        powers[k] = k == 0 ? 1 : k == 1 ? x : 2 * x * powers[k - 1] - powers[k - 2];
      }
      for (int j = 0; j < terms.length; j++) {
        rows[i][j] = powers[terms[j]];
      }
      rows[i][terms.length] = i % 2 == 0 ? 1 : -1;
      values[i] = f.applyAsDouble(x);
    }
    DecompositionSolver solver =
        new LUDecomposition(new Array2DRowRealMatrix(rows, false), 0x1p-60).getSolver();
    if (!solver.isNonSingular()) {
      return null;
    }
    double[] solution = solver.solve(new ArrayRealVector(values, false)).toArray();
    double[] series = new double[powers.length];
    for (int j = 0; j < terms.length; j++) {
      series[terms[j]] = solution[j];
    }
    return series;
  }

  /** The largest error of each stretch in which it keeps its sign. */
  private List<Extremum> extrema(double[] series) {
    int samples = SAMPLES_PER_TERM * (terms.length + 4);
    double[] errors = IntStream.rangeClosed(0, samples)
        .mapToDouble(i -> error(series, (double) i / samples))
        .toArray();
    List<Extremum> found = new ArrayList<>();
    int peak = 0;
    for (int i = 1; i <= samples + 1; i++) {
      if (i > samples || (errors[i] < 0) != (errors[peak] < 0)) {
        found.add(refine(series, new Extremum((double) peak / samples, errors[peak]), samples));
        peak = i;
      } else if (Math.abs(errors[i]) > Math.abs(errors[peak])) {
        peak = i;
      }
    }
    return found;
  }

  /** The extremum between the neighbours of a sample, by golden sections. */
  private Extremum refine(double[] series, Extremum sample, int samples) {
    double sign = sample.error < 0 ? -1 : 1;
    double far = Math.max(0, sample.position - 1.0 / samples);
    double near = Math.min(1, sample.position + 1.0 / samples);
    Extremum inner = at(series, far + GOLDEN * (near - far));
    for (int i = 0; i < SECTIONS; i++) {
      Extremum probe = at(series, near + GOLDEN * (far - near));
      if (sign * probe.error > sign * inner.error) {
        near = inner.position;
        inner = probe;
      } else {
        far = near;
        near = probe.position;
      }
    }
    return sign * inner.error > sign * sample.error ? inner : sample;
  }

  /** Drops the smallest extrema, so that those left alternate and are one more than the terms. */
  private void thin(List<Extremum> extrema) {
    Comparator<Integer> bySize = Comparator.comparingDouble(i -> Math.abs(extrema.get(i).error));
    while (extrema.size() > terms.length + 1) {
      int last = extrema.size() - 1;
      int least = IntStream.rangeClosed(0, last).boxed().min(bySize).orElseThrow();
      if (least == 0 || least == last || last == terms.length + 1) {
        extrema.remove(bySize.compare(0, last) < 0 ? 0 : last);
      } else {
        int pair = bySize.compare(least - 1, least + 1) < 0 ? least - 1 : least;
        extrema.subList(pair, pair + 2).clear();
      }
    }
  }

  private Extremum at(double[] series, double position) {
    return new Extremum(position, error(series, position));
  }

  private double error(double[] series, double position) {
    double x = point.applyAsDouble(position);
    return ChebyshevSeries.evaluate(series, x) - f.applyAsDouble(x);
  }
}
