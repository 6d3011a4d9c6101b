package org.polyring.schemes.tfhe;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.polyring.Poly;
import org.polyring.torus.Bootstrapping;

/** A function on messages, for a bootstrap to apply; see {@link Tfhe#table}. Immutable. */
public final class LookupTable {
  final TfheParameters parameters;
  final Poly testPolynomial;
  private final int[] values;

  LookupTable(TfheParameters parameters, IntUnaryOperator function) {
    this.parameters = parameters;
    values = IntStream.range(0, parameters.messageModulus()).map(function).toArray();
    long[] encoded =
        IntStream.of(values).mapToLong(value -> value * parameters.step()).toArray();
    testPolynomial = Bootstrapping.testPolynomial(parameters.ring, encoded);
  }

  /** The values that it can give for this ciphertext. Throws unless each is a message. */
  IntSummaryStatistics image(TfheCiphertext x) {
    IntSummaryStatistics image =
        Arrays.stream(values, x.smallest(), x.largest() + 1).summaryStatistics();
    int p = parameters.messageModulus();
    if (image.getMin() < 0 || image.getMax() >= p) {
      throw new IllegalArgumentException(
          "the function gives %d to %d here, but messages are from 0 to %d; encrypt with a lower bound, or to wrap, return Math.floorMod(value, %d)"
              .formatted(image.getMin(), image.getMax(), p - 1, p));
    }
    return image;
  }

  @Override
  public String toString() {
    return "the table " + Arrays.toString(values);
  }
}
