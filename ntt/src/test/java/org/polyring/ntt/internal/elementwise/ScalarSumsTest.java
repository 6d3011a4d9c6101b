package org.polyring.ntt.internal.elementwise;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.ntt.Oracle.big;
import static org.polyring.ntt.internal.elementwise.ScalarSums.MAX_BITS;
import static org.polyring.ntt.internal.elementwise.ScalarSums.TERMS;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.ntt.internal.Reducer;

/** The ranges of the scalar sums, in units of q, and the real loops at the ends of them. */
class ScalarSumsTest {
  @Test
  void theUnreducedSumsFit() {
    int carry = 1, reciprocal = 1, floor = 2;
    assertTrue(carry + TERMS + reciprocal + floor <= 8, "products");
    assertTrue(carry + TERMS * 1.5 <= 8, "multiples");
    assertTrue(Math.scalb(8.0, MAX_BITS) <= 0x1p63, "three folds");
    assertTrue(Math.scalb((double) TERMS, MAX_BITS + 1) <= 0x1p63, "the sum of the high words");
  }

  /** Truncation costs most just above a power of two, and the words are fullest just below one. */
  @ParameterizedTest
  @ValueSource(longs = {(1L << 59) + 1, (1L << 59) + 12345, (1L << 60) - 93, 1L << 60})
  void theLoopsAreExactAtTheirExtremes(long q) {
    Random random = new Random(q);
    int length = 2000, count = 2 * TERMS;
    long[][] a = new long[count][], b = new long[count][], wide = new long[count][];
    Arrays.setAll(a, i -> random.longs(length, q - (q >> 10), q).toArray());
    Arrays.setAll(b, i -> random.longs(length, q - (q >> 10), q).toArray());
    Arrays.setAll(
        wide, i -> random.longs(length, Long.MAX_VALUE - q, Long.MAX_VALUE).toArray());
    long[] weights = random.longs(count, 0, q).toArray();
    long[] products = new long[length], multiples = new long[length];
    ScalarLoops.innerProduct(new Reducer(q), a, b, count, products, 0, length);
    ScalarLoops.combine(new Reducer(q), wide, weights, 0, multiples, 0, length);
    for (int j = 0; j < length; j++) {
      BigInteger product = BigInteger.ZERO, multiple = BigInteger.ZERO;
      for (int i = 0; i < count; i++) {
        product = product.add(big(a[i][j]).multiply(big(b[i][j])));
        multiple = multiple.add(big(wide[i][j]).multiply(big(weights[i])));
      }
      assertEquals(product.mod(big(q)), big(products[j]));
      assertEquals(multiple.mod(big(q)), big(multiples[j]));
    }
  }
}
