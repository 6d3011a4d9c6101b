package org.polyring.internal.modular;

/** The product modulo x^n ± 1 of arrays of length n. Out may be an operand. */
@FunctionalInterface
interface Convolution<A> {
  void multiply(A a, A b, A out);
}
