package org.polyring.ntt.internal;

/** One loop over a stretch of an array. */
@FunctionalInterface
interface Pass {
  /**
   * Works in place on the blocks of the given span in a[from, to). Only the steps that say so read
   * the other array, and only {@link Step#LEAVE} reads the scale.
   */
  void run(Roots roots, long[] a, long[] other, int from, int to, int span, Roots.Scale scale);
}
