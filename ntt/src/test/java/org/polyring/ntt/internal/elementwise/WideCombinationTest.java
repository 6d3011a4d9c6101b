package org.polyring.ntt.internal.elementwise;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WideCombinationTest {
  /** The first column has the largest entries, and a length of 17 takes the scalar loop. */
  @ParameterizedTest
  @CsvSource({"1, 16", "7, 17", "8, 16", "4096, 8", "4096, 1"})
  void theSumIsExactUpToItsBounds(int terms, int length) {
    Random random = new Random(terms);
    long[][] rows = new long[WideCombination.rowsFor(terms)][];
    Arrays.setAll(rows, i -> random.longs(length, 0, 1L << 50).toArray());
    Arrays.stream(rows).forEach(row -> row[0] = (1L << 50) - 1);
    for (long least : new long[] {0, (1L << 48) - 1}) {
      long[] weights = random.longs(terms, least, 1L << 48).toArray(),
          high = new long[length],
          low = new long[length];
      new WideCombination(weights).apply(rows, high, low);
      for (int j = 0; j < length; j++) {
        BigInteger sum = BigInteger.ZERO;
        for (int i = 0; i < terms; i++) {
          sum = sum.add(BigInteger.valueOf(rows[i][j]).multiply(BigInteger.valueOf(weights[i])));
        }
        assertEquals(
            sum, BigInteger.valueOf(high[j]).shiftLeft(48).add(BigInteger.valueOf(low[j])));
      }
    }
  }
}
