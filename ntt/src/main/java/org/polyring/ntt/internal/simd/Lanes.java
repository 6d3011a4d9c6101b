package org.polyring.ntt.internal.simd;

import java.util.function.IntUnaryOperator;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector width, and the moves between lanes that both vector families share.
 *
 * <p>A butterfly needs its two inputs in the same lane of two vectors. For partners t apart within
 * a pair of vectors, a <i>trade</i> swaps bit t of the lane number with the choice of vector. After
 * the trades down to t, lane i holds the pair's i-th butterfly, so lanes never move back until the
 * inverse undoes the trades. A trade is two blends of overlapping loads: it needs no shuffle.
 */
public final class Lanes {
  /** Tests set the property to run a width that the processor lacks, slowly. */
  public static final int COUNT = Integer.getInteger(
      "polyring.internal.lanes",
      Math.min(
          8,
          Math.min(
              LongVector.SPECIES_PREFERRED.length(), DoubleVector.SPECIES_PREFERRED.length())));

  public static final VectorSpecies<Long> LONGS =
      VectorSpecies.of(long.class, VectorShape.forBitSize(Long.SIZE * COUNT));
  public static final VectorSpecies<Double> DOUBLES = LONGS.withLanes(double.class);

  /** On x86, C2 has no masks or shuffles for two lanes, so that width does without them. */
  public static final boolean NARROW = COUNT == 2;

  private static final VectorShuffle<Long> ZIP = shuffle(i -> i / 2 + i % 2 * (COUNT / 2));
  private static final VectorShuffle<Long> UNZIP = shuffle(i -> 2 * i % COUNT + 2 * i / COUNT);

  private static final VectorMask<Long> BIT1 = withBit(1);
  private static final VectorMask<Long> BIT2 = withBit(2);
  private static final VectorMask<Long> BIT4 = withBit(4);
  private static final VectorMask<Long> NONE = withBit(0);
  private static final VectorShuffle<Long> TWICE = shuffle(i -> i / 2);
  private static final VectorShuffle<Long> FOUR_TIMES = shuffle(i -> i / 4);

  private Lanes() {}

  private static VectorShuffle<Long> shuffle(IntUnaryOperator source) {
    return VectorShuffle.fromOp(LONGS, source);
  }

  private static VectorMask<Long> withBit(int bit) {
    boolean[] set = new boolean[COUNT];
    for (int i = 0; i < COUNT; i++) {
      set[i] = (i & bit) != 0;
    }
    return VectorMask.fromArray(LONGS, set, 0);
  }

  /** The lanes that change vectors in a trade of t. */
  public static VectorMask<Long> traded(int t) {
    return t == 1 ? BIT1 : t == 2 ? BIT2 : t == 4 ? BIT4 : NONE;
  }

  /** Repeats each of the first entries t times, for a t of 2 or 4. */
  public static VectorShuffle<Long> repeat(int t) {
    return t == 2 ? TWICE : FOUR_TIMES;
  }

  /** Interleaves the two halves of a vector. A trade of 1 then interleaves two vectors. */
  public static LongVector zip(LongVector x) {
    return NARROW ? x : x.rearrange(ZIP);
  }

  public static LongVector unzip(LongVector x) {
    return NARROW ? x : x.rearrange(UNZIP);
  }

  public static LongVector load(long[] a, int i) {
    return LongVector.fromArray(LONGS, a, i);
  }

  /** The first vector of the pair at j, after a trade of t. */
  public static LongVector low(long[] a, int j, int t, VectorMask<Long> traded) {
    if (NARROW) {
      return t == 1
          ? LongVector.fromArray(LONGS, a, j).withLane(1, a[j + 2])
          : LongVector.fromArray(LONGS, a, j);
    }
    return LongVector.fromArray(LONGS, a, j)
        .blend(LongVector.fromArray(LONGS, a, j + COUNT - t), traded);
  }

  /** The second vector of the pair at j, after a trade of t. */
  public static LongVector high(long[] a, int j, int t, VectorMask<Long> traded) {
    if (NARROW) {
      return t == 1
          ? LongVector.fromArray(LONGS, a, j + 2).withLane(0, a[j + 1])
          : LongVector.fromArray(LONGS, a, j + 2);
    }
    return LongVector.fromArray(LONGS, a, j + t)
        .blend(LongVector.fromArray(LONGS, a, j + COUNT), traded);
  }
}
