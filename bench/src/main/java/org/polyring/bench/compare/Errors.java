package org.polyring.bench.compare;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** How far decrypted slots lie from the true values. */
final class Errors {
  private Errors() {}

  /** The absolute errors. Throws, with the name of who computed what, if one is beyond the limit. */
  static DoubleSummaryStatistics within(
      double limit, List<String> slots, double[] expected, String source) {
    if (slots.size() != expected.length) {
      throw new IllegalStateException(
          "%s has %d values, not %d".formatted(source, slots.size(), expected.length));
    }
    DoubleSummaryStatistics errors = IntStream.range(0, expected.length)
        .mapToDouble(i -> Math.abs(Double.parseDouble(slots.get(i)) - expected[i]))
        .summaryStatistics();
    if (!(errors.getMax() <= limit)) {
      throw new IllegalStateException(
          "%s is off by %s, where %s is allowed".formatted(source, errors.getMax(), limit));
    }
    return errors;
  }
}
