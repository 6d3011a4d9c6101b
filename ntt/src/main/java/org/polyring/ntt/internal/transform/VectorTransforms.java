package org.polyring.ntt.internal.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.platform.KernelSet;
import org.polyring.ntt.internal.platform.LaneType;

/** The vector butterflies of one lane type, and their warm-up. */
final class VectorTransforms {
  private static final VectorTransforms DOUBLE = new VectorTransforms(LaneType.DOUBLE);
  private static final VectorTransforms LONG = new VectorTransforms(LaneType.LONG);

  /** A prime of 30 bits with roots of unity of order 2^23, and one of those. */
  private static final long PRIME = 998244353, ROOT = 15311432;

  final KernelSet transforms;
  final KernelSet products;
  private final LaneType lanes;

  private VectorTransforms(LaneType lanes) {
    this.lanes = lanes;
    transforms = new KernelSet("transforms", lanes, () -> drills(false));
    products = new KernelSet("products", lanes, () -> drills(true));
  }

  static VectorTransforms of(LaneType lanes) {
    return lanes == LaneType.DOUBLE ? DOUBLE : LONG;
  }

  static Butterflies.Shape shape(LaneType lanes, int count) {
    return lanes == LaneType.DOUBLE
        ? new Butterflies.Shape(count, 4, Butterflies.Ending.BASE_CASE)
        : new Butterflies.Shape(count, 2, Butterflies.Ending.RESIDUES);
  }

  Butterflies butterflies() {
    return lanes == LaneType.DOUBLE ? new DoubleButterflies() : new LongButterflies();
  }

  /** Between them, two degrees reach every pass. */
  private List<Runnable> drills(boolean product) {
    Reducer m = new Reducer(PRIME);
    List<Runnable> drills = new ArrayList<>();
    for (int degree : new int[] {32 * Backend.LANES, 64 * Backend.LANES}) {
      long root = m.power(ROOT, (1 << 22) / degree);
      var driver =
          new Driver(new Twiddles(m, degree, false, root, 2 * degree, lanes), butterflies());
      long[] a = new SplittableRandom(1).longs(degree, 0, m.q).toArray(), work = a.clone();
      if (product) {
        drills.add(() -> driver.multiply(a, a, a, work));
      } else {
        drills.add(() -> driver.forward(a, a));
        drills.add(() -> driver.inverse(a, a));
      }
    }
    return drills;
  }
}
