package org.polyring.ntt.internal.elementwise;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.platform.KernelSet;
import org.polyring.ntt.internal.platform.LaneType;

/**
 * One lane type's elementwise kernels, called so that C2 compiles each on its own. It cannot inline
 * through a handle that is no constant. A kernel inlined into a large caller would exceed the node
 * budget, and its vectors would become objects.
 */
final class VectorLoops {
  private static final VectorLoops DOUBLE = new VectorLoops(LaneType.DOUBLE);
  private static final VectorLoops LONG = new VectorLoops(LaneType.LONG);

  private final MethodHandle kernelBarrier = onlyMethodOf(Loop.class);
  private final MethodHandle sumBarrier = onlyMethodOf(SumLoop.class);
  private final Loop[] kernels;
  private final KernelSet set;

  private VectorLoops(LaneType lane) {
    kernels = Arrays.stream(Op.values())
        .map(op -> lane == LaneType.DOUBLE ? DoubleLoops.of(op) : LongLoops.of(op))
        .toArray(Loop[]::new);
    set = new KernelSet("array operations", lane, () -> drills(lane));
  }

  static @Nullable VectorLoops ifReady(LaneType lane, long work) {
    VectorLoops loops = lane == LaneType.DOUBLE ? DOUBLE : LONG;
    return loops.set.isReady(work) ? loops : null;
  }

  private List<Runnable> drills(LaneType lane) {
    Reducer m = new Reducer((1L << (lane.maxBits - 1)) + 1);
    int n = 8 * Backend.LANES;
    long[] a = new SplittableRandom(1).longs(n, 0, m.q).toArray(),
        zero = new long[n],
        out = new long[n];
    List<Runnable> drills = new ArrayList<>();
    for (Op op : Op.values()) {
      drills.add(() -> run(op, m, op == Op.SETTLE ? zero : a, a, zero, 1, out, 0, n));
    }
    if (lane == LaneType.DOUBLE) {
      long[][] rows = {a, a, a, a, a, a};
      for (SumLoop sum : List.<SumLoop>of(DoubleSums::products, DoubleSums::multiples)) {
        drills.add(() -> {
          run(sum, m, rows, rows, 0, out, 0, n);
          run(sum, m, rows, rows, DoubleSums.TERMS, out, 0, n);
        });
      }
    }
    return drills;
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
  void run(SumLoop sum, Reducer m, long[][] a, long[][] b, int i, long[] out, int from, int to) {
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
