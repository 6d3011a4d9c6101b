package org.polyring.ntt.internal.elementwise;

import org.polyring.ntt.internal.Reducer;

/** One elementwise loop. */
@FunctionalInterface
interface Loop {
  /** Writes out[from, to), which may be an input, and ignores the arguments its op lacks. */
  void run(Reducer modulus, long[] a, long[] b, long[] c, long w, long[] out, int from, int to);
}
