package org.polyring.ntt.internal.elementwise;

import static org.polyring.ntt.internal.elementwise.Elementwise.BLOCK;
import static org.polyring.ntt.internal.elementwise.Elementwise.wholeVectors;

import java.util.Arrays;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.platform.LaneType;

/**
 * A fixed weighted sum modulo q, of rows that many such sums read. The rows hold <i>reals</i>: the bits of
 * doubles, whose values are integers of up to 2^49 in size. That spares each sum the conversion, which is a
 * third of the work of a {@link Combination}. Reals are the same on every backend. Immutable and thread-safe.
 */
public final class RealCombination {
  private static final VectorLoops VECTOR = VectorLoops.of(LaneType.DOUBLE);

  private final Reducer m;
  private final int count;
  private final long[][] weights;

  /** Takes an odd q that {@link #suits}, and a signed weight for each row. */
  public RealCombination(long q, long[] weights) {
    assert suits(q) && weights.length > 0;
    m = new Reducer(q);
    count = weights.length;
    long[] centered = Arrays.stream(weights).map(m::reduce).map(m::center).toArray();
    this.weights = new long[][] {centered};
  }

  /** Whether sums can be taken modulo q, and its centred residues be reals. */
  public static boolean suits(long q) {
    return LaneType.of(q) == LaneType.DOUBLE;
  }

  /** From signed entries below q in size to their centred residues, as reals. Out may be the input. */
  public void center(long[] a, long[] out) {
    int whole = wholeVectors(VECTOR.sums, 1, out.length);
    if (whole > 0) {
      VECTOR.run(RealSums.CENTER, m, a, a, a, 0, out, 0, whole);
    }
    for (int j = whole; j < out.length; j++) {
      out[j] = Double.doubleToRawLongBits((double) m.center(Reducer.lift(a[j], m.q)));
    }
  }

  /** Reads the first rows, and writes signed entries below q in size. Out is none of the rows. */
  public void apply(long[][] rows, long[] out) {
    int whole = wholeVectors(VECTOR.sums, count, out.length);
    for (int from = 0; from < whole; from += BLOCK) {
      inLanes(rows, out, from, Math.min(whole, from + BLOCK));
    }
    for (int from = whole; from < out.length; from += BLOCK) {
      inWords(rows, out, from, Math.min(out.length, from + BLOCK));
    }
  }

  private void inLanes(long[][] rows, long[] out, int from, int to) {
    int start = count > 4 ? 4 : 0;
    if (start > 0) {
      VECTOR.run(RealSums.FIRST_FOUR, m, rows, weights, 0, out, from, to);
    } else {
      Arrays.fill(out, from, to, 0);
    }
    for (int i = start; i < count; i += 4) {
      if (i > start) {
        VECTOR.run(RealSums.CENTER, m, out, out, out, 0, out, from, to);
      }
      SumLoop loop = count - i > 2 ? RealSums.NEXT_FOUR : RealSums.NEXT_TWO;
      VECTOR.run(loop, m, rows, weights, i, out, from, to);
    }
  }

  /** Each term is below 2^51 in size, so a long holds thousands of them unreduced. */
  private void inWords(long[][] rows, long[] out, int from, int to) {
    Arrays.fill(out, from, to, 0);
    for (int i = 0; i < count; i++) {
      addMultiple(rows[i], Reducer.lift(weights[0][i], m.q), out, from, to);
    }
    ScalarLoops.run(Op.REDUCE, m, out, out, out, 0, out, from, to);
  }

  private void addMultiple(long[] reals, long w, long[] sums, int from, int to) {
    long q = m.q, quotient = m.quotient(w), centered = m.centered(w, quotient);
    for (int j = from; j < to; j++) {
      sums[j] += Reducer.shoup((long) Double.longBitsToDouble(reals[j]), centered, quotient, q);
    }
  }
}
