package org.polyring.ir.internal.run;

import java.util.function.Supplier;

/** A function of up to three words, each a sign-extended integer or the bits of a double. */
@FunctionalInterface
public interface WordKernel {
  long apply(long a, long b, long c);

  /**
   * Applies a kernel. Those that compute indices have classes of their own, which the JIT inlines
   * here: an interface call would cost several times their work.
   */
  static long call(WordKernel kernel, long a, long b, long c) {
    if (kernel instanceof Basic basic) {
      return basic.apply(a, b, c);
    }
    if (kernel instanceof Division division) {
      return division.apply(a, b, c);
    }
    return kernel instanceof Comparison order ? order.apply(a, b, c) : kernel.apply(a, b, c);
  }

  /** Signed arithmetic. Most integer casts are the identity. */
  enum Basic implements WordKernel {
    IDENTITY,
    ADD,
    SUBTRACT,
    MULTIPLY,
    REMAINDER,
    FLOOR_QUOTIENT;

    @Override
    public long apply(long a, long b, long c) {
      return switch (this) {
        case IDENTITY -> a;
        case ADD -> a + b;
        case SUBTRACT -> a - b;
        case MULTIPLY -> a * b;
        case REMAINDER -> a % b;
        case FLOOR_QUOTIENT -> Math.floorDiv(a, b);
      };
    }
  }

  /** A kernel whose second word must not be zero. */
  record Division(WordKernel kernel, Supplier<IllegalArgumentException> byZero)
      implements WordKernel {
    @Override
    public long apply(long a, long b, long c) {
      if (b == 0) {
        throw byZero.get();
      }
      return kernel instanceof Basic basic ? basic.apply(a, b, c) : kernel.apply(a, b, c);
    }
  }

  /** One of three words, by the signed order of the first two once some bits are flipped. */
  record Comparison(long flip, long ifLess, long ifEqual, long ifGreater) implements WordKernel {
    @Override
    public long apply(long a, long b, long c) {
      return a == b ? ifEqual : (a ^ flip) < (b ^ flip) ? ifLess : ifGreater;
    }
  }
}
