package org.polyring.schemes.internal.network;

import java.util.HashMap;
import java.util.Map;

/**
 * A value in a network: a constant plus multiples of sources, with the range that it can have.
 * Immutable.
 */
public record Wire(Map<Source, Integer> terms, int constant, int smallest, int largest) {
  public static final Wire ZERO = of(0);
  public static final Wire ONE = of(1);

  /** A public value. */
  public static Wire of(int value) {
    return new Wire(Map.of(), value, value, value);
  }

  static Wire of(Source source, int smallest, int largest) {
    return new Wire(Map.of(source, 1), 0, smallest, largest);
  }

  public Wire plus(Wire other) {
    return plus(other, 1);
  }

  /** this + other * factor. */
  public Wire plus(Wire other, int factor) {
    Map<Source, Integer> sum = new HashMap<>(terms);
    other.terms.forEach((source, weight) -> sum.merge(source, weight * factor, Integer::sum));
    sum.values().removeIf(weight -> weight == 0);
    int offset = constant + other.constant * factor;
    int one = other.smallest * factor, another = other.largest * factor;
    return sum.isEmpty()
        ? of(offset)
        : new Wire(
            Map.copyOf(sum),
            offset,
            smallest + Math.min(one, another),
            largest + Math.max(one, another));
  }

  /** c - this. */
  public Wire from(int c) {
    return of(c).plus(this, -1);
  }

  /** The same, where the caller knows its range better. */
  public Wire within(int low, int high) {
    return new Wire(terms, constant, Math.max(smallest, low), Math.min(largest, high));
  }

  /** How many values it can have. */
  public int size() {
    return largest - smallest + 1;
  }

  /**
   * A bound on the deviation of its noise. Deviations add here, where variances would if the
   * sources were independent. So it holds even if two of them turn out to be one ciphertext.
   */
  public double deviation() {
    double sum = 0;
    for (Map.Entry<Source, Integer> term : terms.entrySet()) {
      sum += Math.abs(term.getValue()) * term.getKey().deviation;
    }
    return sum;
  }
}
