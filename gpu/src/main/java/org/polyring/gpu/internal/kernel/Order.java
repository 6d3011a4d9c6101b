package org.polyring.gpu.internal.kernel;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.field.Prime;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;

/**
 * Where evaluations lie on the device. An evaluation's <em>index</em> is where {@code core} keeps it.
 * Within each 256, index 16t + r has the <em>position</em> t + 16r: that is where thread t of the
 * transform's last round can write register r beside its neighbours. Only a transfer reorders them.
 */
public final class Order {
  private static final int BLOCK_BITS = 8;

  private Order() {}

  /** The index that each position holds. */
  public static int[] indices(int logDegree) {
    int bits = blockBits(logDegree), block = (1 << bits) - 1;
    return IntStream.range(0, 1 << logDegree)
        .map(p -> (p & ~block)
            | ((p << Tile.REGISTER_BITS) & block)
            | ((p & block) >> (bits - Tile.REGISTER_BITS)))
        .toArray();
  }

  /** The same for a polynomial that the device is to hold with X^(1/g) in place of X. */
  public static int[] indicesBefore(long g, int logDegree) {
    int inverse = inverse(g, logDegree), spare = Integer.SIZE - logDegree;
    return Arrays.stream(indices(logDegree))
        .map(i -> Integer.reverse((Integer.reverse(i << spare) * inverse + inverse / 2) << spare))
        .toArray();
  }

  /** 1/g modulo 2N. */
  public static int inverse(long g, int logDegree) {
    return (int) Prime.wordInverse(g) & ((2 << logDegree) - 1);
  }

  /** How far apart the positions of indices i and i + 1 are, within 16. */
  static int spacing(int logDegree) {
    return 1 << (blockBits(logDegree) - Tile.REGISTER_BITS);
  }

  static U32 position(Shader shader, U32 index) {
    return rotated(shader, index, blockBits(shader.logDegree()) - Tile.REGISTER_BITS);
  }

  static U32 index(Shader shader, U32 position) {
    return rotated(shader, position, Tile.REGISTER_BITS);
  }

  /** The index of the evaluation of x that x(X^g) has at an index. */
  static U32 source(Shader shader, U32 index, U32 g) {
    // Index rev(r) is the value at root^(2r + 1), and g(2r + 1) = 2(gr + g/2) + 1.
    int spare = Integer.SIZE - shader.logDegree();
    U32 r = index.shiftLeft(spare).bitsReversed();
    return r.times(g).plus(g.shiftRight(1)).shiftLeft(spare).bitsReversed();
  }

  /** Rotates the bits within a block to the left. */
  private static U32 rotated(Shader shader, U32 x, int by) {
    int bits = blockBits(shader.logDegree()), block = (1 << bits) - 1;
    U32 low = x.and(block);
    return x.minus(low).plus(low.shiftLeft(by).and(block)).plus(low.shiftRight(bits - by));
  }

  private static int blockBits(int logDegree) {
    return Math.min(logDegree, BLOCK_BITS);
  }
}
