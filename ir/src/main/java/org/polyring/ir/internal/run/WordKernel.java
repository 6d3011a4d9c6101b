package org.polyring.ir.internal.run;

/** A function of up to three words, each a sign-extended integer or the bits of a double. */
@FunctionalInterface
public interface WordKernel {
  /** The first word. Most integer casts are this, and a frame runs it with no call. */
  WordKernel IDENTITY = (a, b, c) -> a;

  long apply(long a, long b, long c);
}
