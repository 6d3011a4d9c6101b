package org.polyring.schemes.tfhe;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A function on messages, for a bootstrap to apply; see {@link Tfhe#table}. Immutable. */
public final class LookupTable {
  final TfheParameters parameters;
  private final int[] values;

  LookupTable(TfheParameters parameters, IntUnaryOperator function) {
    this.parameters = parameters;
    values = IntStream.range(0, parameters.messageModulus()).map(function).toArray();
  }

  int get(int message) {
    return values[message];
  }

  /** Throws unless each value that it can give for this ciphertext is a message. */
  void requireMessages(TfheCiphertext x) {
    IntSummaryStatistics image =
        Arrays.stream(values, x.smallest(), x.largest() + 1).summaryStatistics();
    int p = parameters.messageModulus();
    if (image.getMin() < 0 || image.getMax() >= p) {
      throw new IllegalArgumentException(
          "the function gives %d to %d here, but messages are from 0 to %d; encrypt with a lower bound, or to wrap, return Math.floorMod(value, %d)"
              .formatted(image.getMin(), image.getMax(), p - 1, p));
    }
  }

  @Override
  public String toString() {
    return "the table " + Arrays.toString(values);
  }
}
