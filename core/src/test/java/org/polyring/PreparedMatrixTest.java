package org.polyring;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreparedMatrixTest {
  private static final int N = 64;

  /**
   * With equal entries and equal digits, the top coefficient is as large as it can be. The bounds
   * rise in steps of a tenth, past every one at which another auxiliary prime is needed.
   */
  @ParameterizedTest
  @ValueSource(ints = {21, 32, 45, 62})
  void takesEnoughPrimesForTheWorstSum(int bits) {
    long q = (1L << bits) - bits % 2;
    Ring ring = Ring.negacyclic(N, q);
    for (int rows : new int[] {1, 3}) {
      for (long entry : new long[] {q / 2 - 1, q / 2 + 1, q / 4}) {
        Poly a = ring.fromLongs(all(entry));
        PreparedMatrix matrix = PreparedMatrix.of(Collections.nCopies(rows, List.of(a)));
        for (long bound = 1; bound < q + q / 2; bound += 1 + bound / 10) {
          Digits digits = Digits.of(ring, rows, bound);
          long size = bound;
          for (int i = 0; i < digits.count(); i++) {
            Arrays.fill(digits.array(i), size);
          }
          assertEquals(
              expected(ring, entry, bound).multiply(rows),
              matrix.multiply(digits, List.of(ring.zero())).get(0),
              "bound " + bound);
        }
      }
    }
  }

  /** At some width the primes just hold a sum of centred digits, and no sum twice as large. */
  @Test
  void centresDigitsPastHalfTheModulus() {
    for (int bits = 3; bits <= 62; bits++) {
      long q = 1L << bits, entry = q / 2 - 1;
      Ring ring = Ring.negacyclic(N, q);
      Digits digits = Digits.of(ring, 1, q - 1);
      Arrays.fill(digits.array(0), q - 1);
      PreparedMatrix matrix = PreparedMatrix.of(List.of(List.of(ring.fromLongs(all(entry)))));
      assertEquals(List.of(expected(ring, entry, -1)), matrix.multiply(digits), bits + " bits");
    }
  }

  private static long[] all(long value) {
    long[] row = new long[N];
    Arrays.fill(row, value);
    return row;
  }

  /** Coefficient k has k + 1 positive terms, and the others wrap around. */
  private static Poly expected(Ring ring, long entry, long digit) {
    BigInteger term = BigInteger.valueOf(entry).multiply(BigInteger.valueOf(digit));
    BigInteger[] product = new BigInteger[N];
    Arrays.setAll(product, k -> term.multiply(BigInteger.valueOf(2L * (k + 1) - N)));
    return ring.fromBigIntegers(product);
  }
}
