package org.polyring.ntt.internal.elementwise;

import static java.lang.invoke.MethodHandles.lookup;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.platform.Barriers;
import org.polyring.ntt.internal.platform.KernelSet;
import org.polyring.ntt.internal.platform.LaneType;

/** One lane type's loops, each called through one of the {@link Barriers}. */
final class VectorLoops {
  private static final VectorLoops DOUBLE = new VectorLoops(LaneType.DOUBLE);
  private static final VectorLoops LONG = new VectorLoops(LaneType.LONG);

  final LaneType lanes;
  final KernelSet arrays;
  final KernelSet sums;
  /** Built on first use, as it loads the Vector API. A race builds it twice. */
  private @Nullable Linked linked;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Linked(Loop[] loops, MethodHandle loopBarrier, MethodHandle sumBarrier) {}

  private VectorLoops(LaneType lanes) {
    this.lanes = lanes;
    arrays = new KernelSet("array operations", lanes, () -> drills(false));
    sums = new KernelSet("sums of rows", lanes, () -> drills(true));
  }

  static VectorLoops of(LaneType lanes) {
    return lanes == LaneType.DOUBLE ? DOUBLE : LONG;
  }

  private Linked linked() {
    Linked built = linked;
    if (built == null) {
      Loop[] loops = Stream.of(Op.values())
          .map(op -> lanes == LaneType.DOUBLE ? DoubleLoops.of(op) : LongLoops.of(op))
          .toArray(Loop[]::new);
      built = new Linked(
          loops, Barriers.before(Loop.class, lookup()), Barriers.before(SumLoop.class, lookup()));
      linked = built;
    }
    return built;
  }

  /** Needs one or more whole vectors between from and to. */
  @SuppressWarnings("EnumOrdinal") // The array was built in that order.
  void run(Op op, Reducer m, long[] a, long[] b, long[] c, long w, long[] out, int from, int to) {
    run(linked().loops[op.ordinal()], m, a, b, c, w, out, from, to);
  }

  void run(
      Loop loop, Reducer m, long[] a, long[] b, long[] c, long w, long[] out, int from, int to) {
    try {
      linked().loopBarrier.invokeExact(loop, m, a, b, c, w, out, from, to);
    } catch (Throwable e) {
      throw Barriers.unchecked(e);
    }
  }

  /** For double lanes only. */
  void run(SumLoop sum, Reducer m, long[][] a, long[][] b, int i, long[] out, int from, int to) {
    try {
      linked().sumBarrier.invokeExact(sum, m, a, b, i, out, from, to);
    } catch (Throwable e) {
      throw Barriers.unchecked(e);
    }
  }

  private List<Runnable> drills(boolean lazy) {
    Reducer m = new Reducer((1L << (lanes.maxBits - 1)) + 1);
    int n = 16 * Backend.LANES;
    long[] a = new SplittableRandom(1).longs(n, 0, m.q).toArray();
    long[] zero = new long[n], out = new long[n];
    List<Runnable> drills = new ArrayList<>();
    for (Op op : Op.values()) {
      if (op.isLazy() == lazy) {
        drills.add(() -> run(op, m, op == Op.SETTLE ? zero : a, a, zero, 1, out, 0, n));
      }
    }
    if (lazy && lanes == LaneType.DOUBLE) {
      long[][] rows = {a, a, a, a, a, a};
      for (SumLoop sum : List.of(
          DoubleSums.PRODUCTS, DoubleSums.TWO_PRODUCTS, DoubleSums.MULTIPLES, DoubleSums.COMPACT)) {
        drills.add(() -> run(sum, m, rows, rows, 0, out, 0, n));
        drills.add(() -> run(sum, m, rows, rows, DoubleSums.TERMS, out, 0, n));
      }
      drills.addAll(realDrills(m, a));
    }
    return drills;
  }

  private List<Runnable> realDrills(Reducer m, long[] weights) {
    int n = weights.length;
    long[] zero = new long[n], out = new long[n];
    long[][] rows = {zero, zero, zero, zero}, table = {weights};
    return List.of(
        () -> run(RealSums.FIRST_FOUR, m, rows, table, 0, out, 0, n),
        () -> run(RealSums.NEXT_FOUR, m, rows, table, 0, out, 0, n),
        () -> run(RealSums.CENTER, m, out, out, out, 0, out, 0, n),
        () -> run(RealSums.NEXT_TWO, m, rows, table, 0, out, 0, n));
  }
}
