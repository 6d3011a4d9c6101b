package org.polyring.internal.limb;

import org.polyring.ntt.internal.Scratch;

/** The map x to x^g on evaluations in bit-reversed order, where it is a permutation. */
public final class Galois {
  private static final int BLOCK_BITS = 4;

  private Galois() {}

  /**
   * For each evaluation of a(x^g), its position among those of a. It serves every limb. Needs an odd
   * g, and a degree that is a power of two.
   */
  public static long[] permutation(int degree, boolean cyclic, long g, Scratch scratch) {
    // Entry rev(r) is the value at root^r, or at root^(2r + 1), and g(2r + 1) = 2(gr + g/2) + 1.
    int step = (int) g, offset = cyclic ? 0 : (int) (g >> 1);
    int bits = Integer.numberOfTrailingZeros(degree);
    int low = Math.min(BLOCK_BITS, bits), high = bits - low, block = 1 << low;
    // Blocks go to blocks, in an inner order that depends only on the carry into the top of r.
    long[] orders = scratch.row(block * block), positions = scratch.row(degree);
    for (int i = 0; i < orders.length; i++) {
      orders[i] = reverse(reverse(i, low) * step + (i >> low), low);
    }
    for (int from = 0; from < degree; from += block) {
      int r = reverse(from >> low, high) * step + offset;
      int source = reverse(r, high) << low, order = ((r >> high) & (block - 1)) << low;
      for (int i = 0; i < block; i++) {
        positions[from + i] = source + orders[order + i];
      }
    }
    return positions;
  }

  /** The low bits of x in reverse order. */
  private static int reverse(int x, int bits) {
    return (int) (Integer.toUnsignedLong(Integer.reverse(x)) >>> (Integer.SIZE - bits));
  }

  /** Writes out, which is not in, and returns it. */
  public static long[] permute(long[] in, long[] permutation, long[] out) {
    int mask = in.length - 1; // Spares the range check.
    for (int i = 0; i < out.length; i++) {
      out[i] = in[(int) permutation[i] & mask];
    }
    return out;
  }
}
