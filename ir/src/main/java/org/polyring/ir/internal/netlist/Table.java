package org.polyring.ir.internal.netlist;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Sixteen entries from 0 to 15, in four bits each. */
record Table(long entries) {
  /** Takes the values of a function from 0 to {@code last}, and zeros after that. */
  static Table of(int last, IntUnaryOperator function) {
    long entries = 0;
    for (int x = 0; x <= last; x++) {
      int entry = function.applyAsInt(x);
      assert 0 <= entry && entry <= Sum.LARGEST : entry;
      entries |= (long) entry << (4 * x);
    }
    return new Table(entries);
  }

  int at(int x) {
    return (int) (entries >>> (4 * x)) & Sum.LARGEST;
  }

  int largest() {
    return IntStream.rangeClosed(0, Sum.LARGEST).map(this::at).max().orElseThrow();
  }

  /** Tells whether the entries up to {@code last} lie on a line with this slope. */
  boolean hasSlope(int slope, int last) {
    return IntStream.rangeClosed(0, last).allMatch(x -> at(x) == at(0) + slope * x);
  }
}
