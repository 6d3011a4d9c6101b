package org.polyring.internal;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The map x to x^g on evaluations in bit-reversed order, where it is a permutation. */
public final class Galois {
  /** One table per degree serves every g. */
  private static final List<Lazy<int[]>> BIT_REVERSALS = IntStream.rangeClosed(
          0, Integer.numberOfTrailingZeros(Limits.MAX_DEGREE))
      .mapToObj(bits -> new Lazy<>(() -> bitReversal(bits)))
      .toList();

  private Galois() {}

  private static int[] bitReversal(int bits) {
    int[] table = new int[1 << bits];
    Arrays.setAll(table, i -> Integer.reverse(i << (Integer.SIZE - bits)));
    return table;
  }

  /** Writes out, which is not in. Needs an odd g, and arrays whose length is a power of two. */
  public static void permute(long[] in, long g, boolean cyclic, long[] out) {
    int n = out.length;
    int[] reversed = BIT_REVERSALS.get(Integer.numberOfTrailingZeros(n)).get();
    // Entry rev(r) is the value at root^r, or at root^(2r + 1), and g(2r + 1) = 2(gr + g/2) + 1.
    int step = (int) g, offset = cyclic ? 0 : (int) (g >> 1);
    for (int i = 0; i < n; i++) {
      out[i] = in[reversed[(reversed[i] * step + offset) & (n - 1)]];
    }
  }
}
