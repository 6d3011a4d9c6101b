package org.polyring.ntt.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;

/** One lane type's elementwise kernels, called so that C2 compiles each on its own. */
final class VectorKernels {
  /**
   * C2 cannot inline through a handle that is no constant. A kernel inlined into a large caller
   * would exceed the node budget, and its vectors would become objects.
   */
  private final MethodHandle barrier;

  private final Kernel[] kernels;

  VectorKernels(Lane lane) {
    kernels = Arrays.stream(Op.values())
        .map(op -> lane == Lane.DOUBLE ? DoubleKernels.of(op) : LongKernels.of(op))
        .toArray(Kernel[]::new);
    Class<?> row = long[].class;
    MethodType type = MethodType.methodType(
        void.class, Reducer.class, row, row, row, long.class, row, int.class, int.class);
    try {
      barrier = MethodHandles.lookup().findVirtual(Kernel.class, "run", type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Kernel.run has changed", e);
    }
  }

  /** Needs a whole number of vectors between from and to. */
  @SuppressWarnings("EnumOrdinal") // The array was built in that order.
  void run(Op op, Reducer m, long[] a, long[] b, long[] c, long w, long[] out, int from, int to) {
    try {
      barrier.invokeExact(kernels[op.ordinal()], m, a, b, c, w, out, from, to);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("kernels throw no checked exception", e);
    }
  }
}
