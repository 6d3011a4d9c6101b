package org.polyring.bench.compare;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.stat.StatUtils;
import org.polyring.bench.compare.Duel.Timing;

/** A row with a timing for each of its sizes. */
record Result(Row row, List<Timing> timings) {
  /** Our time over the peer's: the geometric mean over the sizes. */
  double ratio() {
    return StatUtils.geometricMean(timings.stream().mapToDouble(Timing::ratio).toArray());
  }

  String verdict() {
    return row.target() == null ? "" : row.target().verdict(ratio());
  }

  /** Three significant digits, without an exponent. */
  static String figure(double value) {
    return new BigDecimal(String.format(Locale.ROOT, "%.3g", value)).toPlainString();
  }
}
