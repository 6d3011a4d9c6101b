package org.polyring.ntt.internal.elementwise;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.ntt.Oracle.big;
import static org.polyring.ntt.internal.elementwise.ScalarLoops.GROUPED_BITS;
import static org.polyring.ntt.internal.elementwise.ScalarLoops.TERMS;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.ntt.internal.Reducer;

/** The range of a sum of products, in units of q, and the real loop at the end of it. */
class ScalarLoopsTest {
  @Test
  void theUnreducedSumFits() {
    int carry = 1, reciprocal = 1, floor = 2, threeFolds = 8;
    assertTrue(carry + TERMS + reciprocal + floor <= threeFolds);
    assertTrue(Math.scalb((double) threeFolds, GROUPED_BITS) <= 0x1p63, "the low words");
    assertTrue(Math.scalb((double) TERMS, GROUPED_BITS + 1) <= 0x1p63, "the high words");
  }

  /** Truncation costs most just above a power of two, and the words are fullest just below one. */
  @ParameterizedTest
  @ValueSource(longs = {(1L << 59) + 1, (1L << 59) + 12345, (1L << 60) - 93, 1L << 60})
  void theSumIsExactAtItsExtremes(long q) {
    Random random = new Random(q);
    int length = 2000, count = 2 * TERMS;
    long[][] a = new long[count][], b = new long[count][];
    Arrays.setAll(a, i -> random.longs(length, q - (q >> 10), q).toArray());
    Arrays.setAll(b, i -> random.longs(length, q - (q >> 10), q).toArray());
    long[] out = new long[length];
    ScalarLoops.innerProduct(new Reducer(q), a, b, count, out, 0, length);
    for (int j = 0; j < length; j++) {
      BigInteger sum = BigInteger.ZERO;
      for (int i = 0; i < count; i++) {
        sum = sum.add(big(a[i][j]).multiply(big(b[i][j])));
      }
      assertEquals(sum.mod(big(q)), big(out[j]));
    }
  }
}
