package org.polyring.ntt.internal.elementwise;

import java.util.Arrays;
import java.util.List;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.platform.KernelSet;
import org.polyring.ntt.internal.platform.LaneType;

/**
 * A fixed weighted sum of rows over the integers, as high·2^48 + low: one digit of a wide integer.
 * How the sum is split depends on the backend; what it is does not. Immutable and thread-safe.
 */
public final class WideCombination {
  /** Weights are below 2^BITS, and entries below 2^50. Up to 2^12 terms fit. */
  public static final int BITS = 48;

  /** A loop takes this many terms. */
  static final int TERMS = 4;

  private static final KernelSet KERNELS =
      new KernelSet("wide sums", LaneType.DOUBLE, WideCombination::drills);

  private final long[] weights;

  public WideCombination(long[] weights) {
    this.weights = Arrays.copyOf(weights, rowsFor(weights.length));
  }

  /** The rows that a table for so many weights needs. Those past the weights count for nothing. */
  public static int rowsFor(int weights) {
    return (weights + TERMS - 1) / TERMS * TERMS;
  }

  /** Writes the sums of whole rows, which have the length of high and low. */
  public void apply(long[][] rows, long[] high, long[] low) {
    if (KERNELS.isReady((long) weights.length * high.length) && high.length % Backend.LANES == 0) {
      WideSums.LOOP.apply(rows, weights, high, low);
      return;
    }
    Arrays.fill(high, 0);
    Arrays.fill(low, 0);
    for (int first = 0; first < weights.length; first += TERMS) {
      add(rows, first, high, low);
    }
  }

  /** The shifts make the 128-bit product split at bit 48. */
  private void add(long[][] rows, int first, long[] high, long[] low) {
    long[] a = rows[first], b = rows[first + 1], c = rows[first + 2], d = rows[first + 3];
    long wa = weights[first] << 14,
        wb = weights[first + 1] << 14,
        wc = weights[first + 2] << 14,
        wd = weights[first + 3] << 14;
    for (int j = 0; j < high.length; j++) {
      long xa = a[j] << 2, xb = b[j] << 2, xc = c[j] << 2, xd = d[j] << 2;
      high[j] += Math.multiplyHigh(xa, wa)
          + Math.multiplyHigh(xb, wb)
          + Math.multiplyHigh(xc, wc)
          + Math.multiplyHigh(xd, wd);
      low[j] += ((xa * wa) >>> 16) + ((xb * wb) >>> 16) + ((xc * wc) >>> 16) + ((xd * wd) >>> 16);
    }
  }

  private static List<Runnable> drills() {
    long[][] rows = new long[TERMS][8 * Backend.LANES];
    long[] weights = new long[TERMS], high = rows[0].clone(), low = rows[0].clone();
    return List.of(() -> WideSums.LOOP.apply(rows, weights, high, low));
  }
}
