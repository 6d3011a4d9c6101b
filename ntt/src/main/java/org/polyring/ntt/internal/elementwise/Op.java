package org.polyring.ntt.internal.elementwise;

/** The elementwise operations that have kernels. Results are residues unless they say lazy. */
enum Op {
  /** a, read as signed. */
  REDUCE,
  /** a·b. */
  MULTIPLY,
  /** c + w·a·b, where w is 1 or -1. */
  MULTIPLY_ADD,
  /** a·w for a residue w. */
  SCALE,
  /** c + a·w for a residue w. */
  SCALE_ADD,
  /** a·w as the first term of a lazy sum, in a form that only its own kernels read. */
  LAZY_SCALE,
  /** c + a·w for a lazy sum c. */
  LAZY_SCALE_ADD,
  /** c + a·b for a lazy sum c. Zero bits are an empty sum. */
  LAZY_MULTIPLY_ADD,
  /** a + w for a lazy sum a and a residue w. */
  SETTLE;

  /** Whether only sums of rows use it. */
  boolean isLazy() {
    return compareTo(LAZY_SCALE) >= 0;
  }
}
