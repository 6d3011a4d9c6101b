package org.polyring.ntt.internal.elementwise;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random inputs do not find range bugs, so entries and weights here lie at the ends of their ranges. */
class RealCombinationTest {
  private static final long LARGEST_REAL = 1L << 49;

  static LongStream moduli() {
    LongStream large = new Random(1).longs(12, 1L << 48, 1L << 50).map(q -> q | 1);
    LongStream edges =
        LongStream.of(1, 3, 12289, (1L << 30) + 3, (1L << 49) - 1, (1L << 49) + 1, (1L << 50) - 1);
    return LongStream.concat(edges, large);
  }

  @ParameterizedTest
  @MethodSource("moduli")
  void sumsAreExactAndBelowQAtTheExtremes(long q) {
    Random random = new Random(q);
    for (int count = 1; count <= 14; count++) {
      int length = count == 9 && q == 12289 ? Elementwise.BLOCK + 19 : 259;
      long[] weights = new long[count];
      long side = count % 2 == 0 ? 1 : -1;
      Arrays.setAll(weights, i -> side * (q / 2 - random.nextLong(1 + (q >> 20))));
      // A row that no weight is for must stay unread.
      long[][] entries = new long[count][], rows = new long[count + 1][];
      Arrays.setAll(entries, i -> nearEnds(random, length));
      Arrays.setAll(rows, i -> i < entries.length ? reals(entries[i]) : null);
      long[] out = random.longs(length).toArray();
      new RealCombination(q, weights).apply(rows, out);
      for (int j = 0; j < length; j++) {
        BigInteger sum = BigInteger.valueOf(-out[j]);
        for (int i = 0; i < count; i++) {
          sum = sum.add(BigInteger.valueOf(entries[i][j]).multiply(BigInteger.valueOf(weights[i])));
        }
        assertEquals(BigInteger.ZERO, sum.mod(BigInteger.valueOf(q)), count + " terms");
        assertTrue(Math.abs(out[j]) < q);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("moduli")
  void centresExactlyOnBothSidesOfAHalf(long q) {
    long half = q / 2;
    long[] a = LongStream.of(0, 1, half - 1, half, half + 1, half + 2, q - 2, q - 1)
        .flatMap(x -> LongStream.of(x % q, -x % q))
        .toArray();
    long[] expected =
        Arrays.stream(a).map(x -> Math.floorMod(x + half, q) - half).toArray();
    new RealCombination(q, new long[1]).center(a, a);
    assertArrayEquals(
        expected, Arrays.stream(a).map(x -> (long) Double.longBitsToDouble(x)).toArray());
  }

  /** Each column leans to one side, so that its terms add up. */
  private static long[] nearEnds(Random random, int length) {
    long[] row = new long[length];
    Arrays.setAll(row, j -> {
      long size = LARGEST_REAL - random.nextInt(1 << 30);
      return j % 3 == 0 || (j % 3 == 1 && random.nextBoolean()) ? size : -size;
    });
    return row;
  }

  private static long[] reals(long[] values) {
    return Arrays.stream(values).map(x -> Double.doubleToLongBits((double) x)).toArray();
  }
}
