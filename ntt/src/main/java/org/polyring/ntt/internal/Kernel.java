package org.polyring.ntt.internal;

/** One elementwise loop. */
@FunctionalInterface
interface Kernel {
  /** Writes out[from, to), which may be an input, and ignores the arguments its op lacks. */
  void run(Reducer modulus, long[] a, long[] b, long[] c, long w, long[] out, int from, int to);
}
