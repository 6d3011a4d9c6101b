package org.polyring.ir.internal.netlist;

/** The comparisons of integers, in the order of MLIR's codes for them. */
public enum Predicate {
  EQ,
  NE,
  SLT,
  SLE,
  SGT,
  SGE,
  ULT,
  ULE,
  UGT,
  UGE;

  boolean isSigned() {
    return compareTo(SLT) >= 0 && compareTo(SGE) <= 0;
  }
}
