package org.polyring.ntt.internal.transform;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.ntt.NttPrimes;

class TransformTest {
  private static Transform negacyclic(int n, long q, int order) {
    return Transforms.of(n, q, false, NttPrimes.smallestRoot(order, q), order);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 50, 51, 61, 63})
  void signedInputGivesWhatItsResiduesGive(int bits) {
    Random random = new Random(bits);
    for (int n : new int[] {1, 2, 4, 128}) {
      long q = NttPrimes.find(n, bits, 1)[0];
      for (long bound : new long[] {1, q - 1, q, Long.MAX_VALUE}) {
        long[] a = signed(random, n, bound), b = signed(random, n, bound);
        long[] expected = new long[n], actual = new long[n];
        Transform complete = negacyclic(n, q, 2 * n);
        complete.forward(residues(a, q), expected);
        complete.forward(a, bound, actual);
        assertArrayEquals(expected, actual);

        complete.multiply(residues(a, q), residues(b, q), expected);
        complete.multiply(a, b, bound, actual);
        assertArrayEquals(expected, actual);
        Arrays.fill(actual, 0);
        negacyclic(n, q, n).multiply(a, b, bound, actual);
        assertArrayEquals(expected, actual);
      }
    }
  }

  private static long[] signed(Random random, int n, long bound) {
    return random
        .longs(n, 0, bound)
        .map(x -> (random.nextBoolean() ? bound : x) * (random.nextBoolean() ? 1 : -1))
        .toArray();
  }

  private static long[] residues(long[] a, long q) {
    return Arrays.stream(a).map(x -> Math.floorMod(x, q)).toArray();
  }

  @Test
  void equalTransformsShareTheirTables() {
    assertSame(negacyclic(256, 12289, 512), negacyclic(256, 12289, 512));
  }
}
