package org.polyring.schemes.tfhe;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.polyring.schemes.NoiseException;

/**
 * A ciphertext's noise as a weighted sum of independent sources, one for each encryption or
 * bootstrap in it. So x + x has twice the deviation of x, and x + y only sqrt(2) times. Immutable.
 */
final class NoiseTerms {
  static final NoiseTerms NONE = new NoiseTerms(new TreeMap<>());
  private static final int MAX_SOURCES = 128;

  /** Signed deviations, by source. */
  private final SortedMap<Long, Double> terms;

  private NoiseTerms(SortedMap<Long, Double> terms) {
    this.terms = terms;
  }

  /** A source is named after its words, since a bootstrap that is repeated repeats its noise. */
  static NoiseTerms source(long[] words, double variance) {
    long name = 0;
    for (long word : words) {
      name = Long.rotateLeft(name + word, 29) * 0x9e3779b97f4a7c15L;
    }
    return new NoiseTerms(new TreeMap<>(Map.of(name, Math.sqrt(variance))));
  }

  /**
   * A source that others may depend on, as all encryptions with one public key do. By the
   * Cauchy-Schwarz inequality, a sum of m has at most m times the variance that it would have of
   * independent ones, so this counts that much for the longest sum.
   */
  static NoiseTerms correlatedSource(long[] words, double variance) {
    return source(words, MAX_SOURCES * variance);
  }

  /** this * factor + addend. */
  NoiseTerms multiplyAdd(long factor, NoiseTerms addend) {
    SortedMap<Long, Double> sum = new TreeMap<>(addend.terms);
    terms.forEach(
        (source, deviation) -> sum.merge(source, deviation * (double) factor, Double::sum));
    sum.values().removeIf(deviation -> deviation == 0);
    if (sum.size() > MAX_SOURCES) {
      throw new NoiseException(
          "a sum has more than " + MAX_SOURCES + " terms; bootstrap a part of it first");
    }
    return new NoiseTerms(sum);
  }

  double variance() {
    return terms.values().stream()
        .mapToDouble(deviation -> deviation * deviation)
        .sum();
  }

  void put(ByteBuffer fields) {
    fields.putInt(terms.size());
    terms.forEach((source, deviation) -> fields.putLong(source).putDouble(deviation));
  }

  static NoiseTerms get(ByteBuffer fields) {
    int count = fields.getInt();
    if (count < 0 || count > MAX_SOURCES) {
      throw new IllegalArgumentException("the ciphertext lists %d sources of noise; the limit is %d"
          .formatted(count, MAX_SOURCES));
    }
    SortedMap<Long, Double> terms = new TreeMap<>();
    for (int i = 0; i < count; i++) {
      terms.put(fields.getLong(), fields.getDouble());
    }
    return new NoiseTerms(terms);
  }
}
