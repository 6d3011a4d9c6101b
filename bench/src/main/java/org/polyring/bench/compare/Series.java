package org.polyring.bench.compare;

import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Repeated measurements of one quantity. */
final class Series {
  private final DescriptiveStatistics values = new DescriptiveStatistics();

  void add(double value) {
    values.addValue(value);
  }

  double median() {
    return values.getPercentile(50);
  }
}
