package org.polyring.ntt.internal.simd;

import java.util.function.IntUnaryOperator;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector width, and the moves between lanes that both lane types share.
 *
 * <p>A vector stays in a register only if C2 knows its exact class. Arithmetic keeps that known, but
 * after a load, a static broadcast, a reinterpretation or a loop's back edge, C2 guesses it from
 * profiles within the JDK. Those are shared with all other code, and thin on a busy machine. So each
 * such vector is cast to its class before a method is called on it. So are a helper's arguments: C2
 * also compiles each helper alone, and will not inline one that a wrong guess has made large.
 *
 * <p>A butterfly needs its two inputs in the same lane of two vectors. For partners t apart within
 * a pair of vectors, a <i>trade</i> swaps bit t of the lane number with the choice of vector. After
 * the trades down to t, lane i holds the pair's i-th butterfly, so lanes never move back until the
 * inverse undoes the trades. A trade is two blends of overlapping loads: it needs no shuffle.
 * AVX2 shuffles slowly, so only eight lanes use any.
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

  /** Their {@code broadcast} gives a vector whose class C2 knows. */
  public static final LongVector LONG = LongVector.zero(LONGS);

  public static final DoubleVector DOUBLE = DoubleVector.zero(DOUBLES);

  /** A cast to these tells C2 the class of what a load or a reinterpretation gives. It is free. */
  public static final Class<? extends LongVector> LONG_CLASS = LONG.getClass();

  public static final Class<? extends DoubleVector> DOUBLE_CLASS = DOUBLE.getClass();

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

  public static LongVector load(long[] a, int i) {
    return LONG_CLASS.cast(LongVector.fromArray(LONGS, a, i));
  }

  /** Entries from i on, each repeated as the shuffle says. */
  public static LongVector loadRepeated(long[] a, int i, VectorShuffle<Long> repeat) {
    return COUNT == 4
        ? LONG.broadcast(a[i]).blend(LONG.broadcast(a[i + 1]), BIT2)
        : LONG_CLASS.cast(LongVector.fromArray(LONGS, a, i)).rearrange(repeat);
  }

  /** Every second entry from i on. */
  public static LongVector loadAlternate(long[] a, int i) {
    LongVector x = LONG_CLASS.cast(LongVector.fromArray(LONGS, a, i));
    if (NARROW) {
      return x.withLane(1, a[i + 2]);
    }
    LongVector last = LongVector.fromArray(LONGS, a, i + COUNT - 1);
    if (COUNT == 8) {
      return x.blend(last, BIT1).rearrange(UNZIP);
    }
    LongVector upper = LONG_CLASS.cast(LongVector.fromArray(LONGS, a, i + 2)).blend(last, BIT1);
    return x.blend(LongVector.fromArray(LONGS, a, i + 1), BIT1).blend(upper, BIT2);
  }

  /**
   * Stores the pair at j after its last butterfly. A trade of 1 and {@link #storeInOrder} then
   * interleave the two vectors.
   */
  public static void storeZipped(LongVector x, LongVector y, long[] a, int j) {
    LongVector first = LONG_CLASS.cast(x), second = LONG_CLASS.cast(y);
    (COUNT == 8 ? first.rearrange(ZIP) : first).intoArray(a, j);
    (COUNT == 8 ? second.rearrange(ZIP) : second).intoArray(a, j + COUNT);
  }

  /** Four lanes are not zipped, so a third store swaps the middle quarters of their pair. */
  public static void storeInOrder(LongVector x, LongVector y, long[] a, int j) {
    y = LONG_CLASS.cast(y);
    LONG_CLASS.cast(x).intoArray(a, j);
    y.intoArray(a, j + COUNT);
    if (COUNT == 4) {
      y.blend(x, BIT2).intoArray(a, j + 2);
    }
  }

  /** The first vector of the pair at j, after a trade of t. */
  public static LongVector low(long[] a, int j, int t, VectorMask<Long> traded) {
    LongVector x = LONG_CLASS.cast(LongVector.fromArray(LONGS, a, j));
    if (NARROW) {
      return t == 1 ? x.withLane(1, a[j + 2]) : x;
    }
    return x.blend(LongVector.fromArray(LONGS, a, j + COUNT - t), traded);
  }

  /** The second vector of the pair at j, after a trade of t. */
  public static LongVector high(long[] a, int j, int t, VectorMask<Long> traded) {
    LongVector y = LONG_CLASS.cast(LongVector.fromArray(LONGS, a, NARROW ? j + 2 : j + t));
    if (NARROW) {
      return t == 1 ? y.withLane(0, a[j + 1]) : y;
    }
    return y.blend(LongVector.fromArray(LONGS, a, j + COUNT), traded);
  }
}
