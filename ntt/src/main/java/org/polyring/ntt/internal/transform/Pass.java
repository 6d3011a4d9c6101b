package org.polyring.ntt.internal.transform;

/** One loop over a stretch of an array. */
@FunctionalInterface
interface Pass {
  /**
   * Works in place on the blocks of the given span in a[from, to). Only the steps that say so read
   * the other array, and only {@link Step#INVERSE_LAST} reads the scale. The stretch is one node of the
   * tree of {@link Twiddles}: its length is a power of two that divides from.
   */
  void run(
      Twiddles twiddles, long[] a, long[] other, int from, int to, int span, Twiddles.Scale scale);
}
