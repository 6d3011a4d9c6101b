package org.polyring.bench.compare;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.stat.StatUtils;

/** A line of the table: our cost and another's, at one or more degrees. */
record Result(String work, String against, Unit unit, List<Sample> samples) {
  /**
   * The two costs at one degree.
   *
   * @param ratio ours over theirs; from several rounds it need not be the quotient of the two
   * @param allocated the bytes that one of our calls took from the heap, or {@link #UNMEASURED}
   */
  record Sample(int degree, double ours, double theirs, double ratio, long allocated) {
    static final long UNMEASURED = -1;

    static Sample of(int degree, double ours, double theirs) {
      return new Sample(degree, ours, theirs, ours / theirs, UNMEASURED);
    }

    Sample allocating(long bytes) {
      return new Sample(degree, ours, theirs, ratio, bytes);
    }
  }

  /** What a cost counts. */
  enum Unit {
    NANOSECONDS("ns us ms s"),
    BYTES("B kB MB GB");

    private final String multiples;

    Unit(String multiples) {
      this.multiples = multiples;
    }

    /** Writes the values with the one multiple that suits the least of them. */
    String format(double... values) {
      String[] names = multiples.split(" ", -1);
      double least = Math.max(1, StatUtils.min(values));
      int power = Math.min(names.length - 1, (int) (Math.log10(least) / 3));
      var figures = new String[values.length];
      for (int i = 0; i < values.length; i++) {
        figures[i] = values[i] == 0 ? "0" : figure(values[i] / Math.pow(1000, power));
      }
      return String.join(", ", figures) + " " + names[power];
    }
  }

  static Result ofTime(String work, String against, Sample nanos) {
    return new Result(work, against, Unit.NANOSECONDS, List.of(nanos));
  }

  /** Our cost over the other's: the geometric mean over the degrees. */
  double ratio() {
    return StatUtils.geometricMean(samples.stream().mapToDouble(Sample::ratio).toArray());
  }

  /** Three significant digits, without an exponent. */
  static String figure(double value) {
    return new BigDecimal(String.format(Locale.ROOT, "%.3g", value)).toPlainString();
  }
}
