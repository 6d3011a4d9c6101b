package org.polyring.ntt.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;

/**
 * One lane type's elementwise kernels, called so that C2 compiles each on its own. It cannot inline
 * through a handle that is no constant. A kernel inlined into a large caller would exceed the node
 * budget, and its vectors would become objects.
 */
final class VectorKernels {
  private final MethodHandle kernelBarrier = onlyMethodOf(Kernel.class);
  private final MethodHandle sumBarrier = onlyMethodOf(SumKernel.class);
  private final Kernel[] kernels;

  VectorKernels(Lane lane) {
    kernels = Arrays.stream(Op.values())
        .map(op -> lane == Lane.DOUBLE ? DoubleKernels.of(op) : LongKernels.of(op))
        .toArray(Kernel[]::new);
  }

  private static MethodHandle onlyMethodOf(Class<?> type) {
    try {
      return MethodHandles.lookup().unreflect(type.getMethods()[0]);
    } catch (IllegalAccessException e) {
      throw new LinkageError(type + " is in this package", e);
    }
  }

  /** Needs one or more whole vectors between from and to. */
  @SuppressWarnings("EnumOrdinal") // The array was built in that order.
  void run(Op op, Reducer m, long[] a, long[] b, long[] c, long w, long[] out, int from, int to) {
    try {
      kernelBarrier.invokeExact(kernels[op.ordinal()], m, a, b, c, w, out, from, to);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** For double lanes only. */
  void run(SumKernel sum, Reducer m, long[][] a, long[][] b, int i, long[] out, int from, int to) {
    try {
      sumBarrier.invokeExact(sum, m, a, b, i, out, from, to);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** Kernels throw nothing checked. */
  private static RuntimeException unchecked(Throwable e) {
    if (e instanceof Error error) {
      throw error;
    }
    return (RuntimeException) e;
  }
}
