package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.simd.Doubles.ROUND;
import static org.polyring.ntt.internal.simd.Doubles.toReal;
import static org.polyring.ntt.internal.simd.Lanes.COUNT;
import static org.polyring.ntt.internal.simd.Lanes.DOUBLE;
import static org.polyring.ntt.internal.simd.Lanes.LONG_CLASS;
import static org.polyring.ntt.internal.simd.Lanes.load;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import org.polyring.ntt.internal.platform.Barriers;

/**
 * The vector loop of {@link WideCombination}, after Emmart, Zheng and Weems, "Faster Modular
 * Exponentiation Using Double Precision Floating Point Arithmetic on the GPU" (2018).
 *
 * <p>Four products below 2^98 are added to 2^100, and so stay below 2^101, where doubles are 2^48
 * apart. The bits of that sum count the high parts. A second fused operation recovers what each
 * rounding lost, which is at most 2^47, so the four losses add exactly to {@code ROUND}.
 */
final class WideSums {
  private static final double ANCHOR = 0x1p100;
  private static final long ANCHOR_BITS = Double.doubleToLongBits(ANCHOR);
  private static final long ROUND_BITS = Double.doubleToLongBits(ROUND);

  static final WideSums LOOP = new WideSums();

  interface Terms {
    void add(long[][] rows, long[] weights, int first, long[] high, long[] low);
  }

  private final Terms terms = WideSums::sum;
  private final MethodHandle barrier = Barriers.before(Terms.class, MethodHandles.lookup());

  private WideSums() {}

  void apply(long[][] rows, long[] weights, long[] high, long[] low) {
    // Each group of terms leaves the bits of its two constants in the sums.
    int groups = weights.length / WideCombination.TERMS;
    Arrays.fill(high, -groups * ANCHOR_BITS);
    Arrays.fill(low, -groups * ROUND_BITS);
    try {
      for (int first = 0; first < weights.length; first += WideCombination.TERMS) {
        barrier.invokeExact(terms, rows, weights, first, high, low);
      }
    } catch (Throwable e) {
      throw Barriers.unchecked(e);
    }
  }

  private static void sum(long[][] rows, long[] weights, int first, long[] high, long[] low) {
    long[] a0 = rows[first], a1 = rows[first + 1], a2 = rows[first + 2], a3 = rows[first + 3];
    DoubleVector w0 = DOUBLE.broadcast((double) weights[first]),
        w1 = DOUBLE.broadcast((double) weights[first + 1]);
    DoubleVector w2 = DOUBLE.broadcast((double) weights[first + 2]),
        w3 = DOUBLE.broadcast((double) weights[first + 3]);
    DoubleVector round = DOUBLE.broadcast(ROUND), anchor = DOUBLE.broadcast(ANCHOR);
    for (int j = 0; j < high.length; j += COUNT) {
      DoubleVector x0 = toReal(load(a0, j), round), x1 = toReal(load(a1, j), round);
      DoubleVector x2 = toReal(load(a2, j), round), x3 = toReal(load(a3, j), round);
      LongVector highs = load(high, j), lows = load(low, j);
      DoubleVector h0 = x0.fma(w0, anchor),
          h1 = x1.fma(w1, h0),
          h2 = x2.fma(w2, h1),
          h3 = x3.fma(w3, h2);
      DoubleVector lost = x0.fma(w0, anchor.sub(h0)).add(x1.fma(w1, h0.sub(h1))).add(round);
      lost = x2.fma(w2, h1.sub(h2)).add(x3.fma(w3, h2.sub(h3))).add(lost);
      LongVector top = LONG_CLASS.cast(h3.reinterpretAsLongs());
      LongVector bottom = LONG_CLASS.cast(lost.reinterpretAsLongs());
      LONG_CLASS.cast(highs.add(top)).intoArray(high, j);
      LONG_CLASS.cast(lows.add(bottom)).intoArray(low, j);
    }
  }
}
