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
    int p = parameters.messageModulus();
    values =
        IntStream.range(0, p).map(m -> Math.floorMod(function.applyAsInt(m), p)).toArray();
    long[] encoded =
        IntStream.of(values).mapToLong(value -> value * parameters.step()).toArray();
    testPolynomial = Bootstrapping.testPolynomial(parameters.ring, encoded);
  }

  /** The values that it can give for this ciphertext. */
  IntSummaryStatistics image(TfheCiphertext x) {
    return Arrays.stream(values, x.smallest(), x.largest() + 1).summaryStatistics();
  }

  @Override
  public String toString() {
    return "the table " + Arrays.toString(values);
  }
}
