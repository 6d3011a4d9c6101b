package org.polyring.ir.internal.run;

/** A function of up to three words, each a sign-extended integer or the bits of a double. */
@FunctionalInterface
public interface WordKernel {
  long apply(long a, long b, long c);
}
