package org.polyring.gpu.internal.kernel;

import static org.polyring.gpu.internal.kernel.Field.multiplyLazily;
import static org.polyring.gpu.internal.kernel.Tile.REGISTERS;
import static org.polyring.gpu.internal.kernel.Tile.REGISTER_BITS;

import java.util.List;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.U64.Pair;

/**
 * One pass of the negacyclic transform over memory.
 *
 * <p>A polynomial that is larger than a {@link Tile} is seen as a matrix of 8 or 64 rows. One pass
 * does the stages that run down its columns, and one those along its rows. The butterflies are
 * Harvey's ("Faster arithmetic for number-theoretic transforms", 2014): entries stay below 4q going
 * forward, and below 2q going back, and the last pass makes them canonical.
 *
 * <p>The arguments are the two of {@link Twiddles}, the operand, and the result, which may be the
 * operand.
 *
 * @param fixedModulus the prime of a basis with one limb, or 0 to read each limb's from a buffer
 */
public record Pass(int logDegree, boolean columns, boolean inverse, long fixedModulus)
    implements Kernel {

  /** The passes of a transform, in order. */
  public static List<Pass> of(int logDegree, boolean inverse, long fixedModulus) {
    var rows = new Pass(logDegree, false, inverse, fixedModulus);
    var columns = new Pass(logDegree, true, inverse, fixedModulus);
    if (columnStages(logDegree) == 0) {
      return List.of(rows);
    }
    return inverse ? List.of(rows, columns) : List.of(columns, rows);
  }

  /** Whole rounds of three stages, and few enough to leave runs of 32 adjacent words. */
  private static int columnStages(int logDegree) {
    return logDegree <= Tile.BITS ? 0 : logDegree < 14 ? 3 : 6;
  }

  @Override
  public int groupCoefficients() {
    return 1 << Tile.BITS;
  }

  @Override
  public void write(Shader shader) {
    U32 count = shader.arguments().number(), limb = shader.group(1);
    var twiddles = new Twiddles(shader, limb);
    Rows in = Rows.of(shader), out = Rows.of(shader);
    U64 q = fixedModulus != 0 ? shader.fixedModulus() : twiddles.modulus();

    // This pass has a stage for each bit of a slot from `low` up to, but not including, `high`.
    int columnStages = columnStages(logDegree);
    int low = columns ? Tile.BITS - columnStages : 0;
    int high = columns ? Tile.BITS : logDegree - columnStages;
    // Memory is read and written in a high layout, where neighbouring threads touch neighbours.
    int top = high - REGISTER_BITS, bottom = columns ? low : top;
    var tile = new Tile(shader, logDegree, columns ? columnStages : 0, inverse ? bottom : top);

    // Threads past the end of the batch must still reach each barrier, so they redo its last
    // polynomial, which is in their own tile, and store nothing.
    var inBatch = tile.polynomial().isBelow(count);
    tile.load(in.row(tile.polynomial().where(inBatch, count.minus(shader.u32(1))), limb));
    for (int step = 0; step < high - low; step++) {
      int bit = inverse ? low + step : high - 1 - step;
      int layout = Math.max(top - (high - 1 - bit) / REGISTER_BITS * REGISTER_BITS, low);
      tile.changeLayout(layout);
      stage(shader, tile, 1 << (bit - layout), tile.indexBit(bit), twiddles, q);
    }
    tile.changeLayout(inverse ? top : bottom);
    if (!inverse && !columns) {
      for (int r = 0; r < REGISTERS; r++) {
        tile.registers[r] = tile.registers[r].reducedOnce(q.plus(q)).reducedOnce(q);
      }
    }
    shader.when(inBatch, () -> tile.store(out.row(tile.polynomial(), limb)));
  }

  /** The butterflies between registers that are a gap apart, whose indices differ in one bit. */
  private void stage(Shader shader, Tile tile, int gap, int bit, Twiddles twiddles, U64 q) {
    int blocks = 1 << (logDegree - 1 - bit);
    U32 firstBlock = tile.index().shiftRight(bit + 1);
    for (int first = 0; first < REGISTERS; first += 2 * gap) {
      U32 block = firstBlock.plus(tile.offset(first) >> (bit + 1));
      Butterfly butterfly;
      if (!inverse) {
        butterfly = forward(twiddles.get(block.plus(blocks)), q);
      } else if (blocks > 1) {
        butterfly = backward(twiddles.get(shader.u32(2 * blocks - 1).minus(block)), q);
      } else {
        butterfly = lastBackward(twiddles.scale(), twiddles.scaledTwiddle(), q);
      }
      for (int r = first; r < first + gap; r++) {
        Pair result = butterfly.apply(tile.registers[r], tile.registers[r + gap]);
        tile.registers[r] = result.low();
        tile.registers[r + gap] = result.high();
      }
    }
  }

  private interface Butterfly {
    Pair apply(U64 x, U64 y);
  }

  /** Cooley and Tukey's (x + wy, x - wy), within [0, 4q). */
  private static Butterfly forward(Pair w, U64 q) {
    U64 twoQ = q.plus(q);
    return (x, y) -> {
      U64 u = x.reducedOnce(twoQ), v = multiplyLazily(y, w, q);
      return new Pair(u.plus(v), u.minus(v).plus(twoQ));
    };
  }

  /** Gentleman and Sande's (x + y, (y - x)w), within [0, 2q), where w is a negated inverse. */
  private static Butterfly backward(Pair w, U64 q) {
    U64 twoQ = q.plus(q);
    return (x, y) ->
        new Pair(x.plus(y).reducedOnce(twoQ), multiplyLazily(y.minus(x).plus(twoQ), w, q));
  }

  /** The same with both results over N, from [0, 2q) to [0, q). */
  private static Butterfly lastBackward(Pair scale, Pair scaledW, U64 q) {
    return (x, y) -> new Pair(
        multiplyLazily(x.plus(y), scale, q).reducedOnce(q),
        multiplyLazily(y.minus(x).plus(q.plus(q)), scaledW, q).reducedOnce(q));
  }
}
