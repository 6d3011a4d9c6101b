package org.polyring.circuits.internal.lower;

import org.polyring.schemes.Range;

/** How values lie in a register: each is the factor times its slot, plus the pivot. */
record Frame(double factor, double pivot) {
  /** How much of [-1, 1] a new frame fills. The rest is for the noise of its step. */
  static final double FILL = 31.0 / 32;

  /** The widest argument of a polynomial. A wider one would take another level. */
  static final double ARGUMENT = 63.0 / 64;

  /** The largest factor of a product, which then stays within the limit of all registers. */
  static final double FACTOR = 1.05;

  /** For values up to a distance from a pivot. */
  static Frame around(double pivot, double reach) {
    return new Frame(Math.max(reach, 0x1p-400) / FILL, pivot);
  }

  /** For values in a range, with an error. */
  static Frame of(Range range, Uncertainty error) {
    double pivot = Ranges.pivot(range);
    return around(pivot, Math.max(range.high() - pivot, pivot - range.low()) + error.bound());
  }

  double slot(double value) {
    return (value - pivot) / factor;
  }

  /** Whether no slot of a vector in this frame is larger than a limit. */
  boolean holds(Wire x, double limit) {
    return x.reach(pivot) <= limit * Math.abs(factor);
  }
}
