package org.polyring.ntt.internal;

/** One loop of {@link DoubleSums}. */
@FunctionalInterface
interface SumKernel {
  void run(Reducer modulus, long[][] a, long[][] b, int first, long[] out, int from, int to);
}
