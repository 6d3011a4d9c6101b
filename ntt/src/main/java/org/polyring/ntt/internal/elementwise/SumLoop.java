package org.polyring.ntt.internal.elementwise;

import org.polyring.ntt.internal.Reducer;

/** One loop of {@link DoubleSums} or {@link RealSums}. */
@FunctionalInterface
interface SumLoop {
  void run(Reducer modulus, long[][] a, long[][] b, int first, long[] out, int from, int to);
}
